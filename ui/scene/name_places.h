#pragma once

#include "ui/scene/shape_painters.h"

// Where the centres of names go. In a moving picture they keep to their usual places, so that they never
// jump. In a rig's sketch, which stands still, each takes the first place that is clear of lines.
namespace oscilla::ui {

/// An angle's mark in pixels. Directions are in radians, anticlockwise from the right.
struct AngleMark {
    AngleMark(const PlacedScene& placed, std::size_t shape);

    QPointF at(double direction, double distance) const;
    QLineF zeroLine() const { return {vertex, at(start, 1.5 * radius)}; }

    QPointF vertex;
    double radius = 0;
    double start = 0;
    double sweep = 0;
};

QPointF placeOfAngleName(const Subject& angle);
QPointF placeOfRodName(const Subject& rod);

} // namespace oscilla::ui
