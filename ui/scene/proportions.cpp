#include "ui/scene/proportions.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

bool standsOnGround(const Scene& scene, const Shape& shape) {
    return std::ranges::any_of(scene.shapes, [&](const Shape& other) {
        return other.kind == ShapeKind::Ground && other.points[0].y == shape.points[0].y;
    });
}

QRectF outlineOfMass(ShapeKind kind, double relativeMass, bool standing) {
    // Lengths go as the cube root of the mass, within limits that keep a label inside and neighbours apart.
    const double side = relativeMass > 0 ? std::clamp(std::cbrt(relativeMass), 0.6, 1.7) : 1;
    if (kind == ShapeKind::Bob)
        return {-0.36 * side, -0.36 * side, 0.72 * side, 0.72 * side};
    if (kind == ShapeKind::Cart)
        return {-0.95 * side, -0.36, 1.9 * side, 0.72};
    const double height = std::clamp(side, 0.86, 1.4);
    const double width = std::max(side * side / height, 0.55);
    return {-width / 2, standing ? blockUnderside - height : -height / 2, width, height};
}

} // namespace oscilla::ui
