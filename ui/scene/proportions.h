#pragma once

#include "core/model/scene/scene.h"

#include <QRectF>

// The sizes of things, in sides of a typical block. Fitting, painting and grabbing all go by these.
namespace oscilla::ui {

constexpr double blockUnderside = 0.45; ///< Below the centre of a block that stands on the ground.
constexpr double groundDepth = 0.62;    ///< Of the floor, below the same.
constexpr double hatchDepth = 0.17;
constexpr double wallHeight = 0.95;     ///< Above the wall's point, and below it where there is no ground.
constexpr double dimensionDepth = 1.02; ///< Of a displacement's arrow.
constexpr double longestArrow = 1.5;
constexpr double angleRadius = 1.15;
constexpr double overpassOffset = 0.6; ///< A connector set further aside than this goes round the bodies.

/// Whether the scene has a ground at the height of this shape.
bool standsOnGround(const Scene& scene, const Shape& shape);

/// The outline of a block, a cart or a bob about its point, with y down.
QRectF outlineOfMass(ShapeKind kind, double relativeMass, bool standing);

} // namespace oscilla::ui
