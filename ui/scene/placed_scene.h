#pragma once

#include "ui/scene/viewport.h"

#include <QLineF>
#include <QPolygonF>

namespace oscilla::ui {

/// One pose of a scene in one viewport: where each shape lies, in pixels.
struct PlacedScene {
    const Scene& scene;
    const Viewport& view;
    const Pose& pose;

    /// Whether all of the shape's points are numbers, and, of a filled one, whether it is smaller than the
    /// picture.
    bool canShow(std::size_t shape) const;
    /// Whether the point lies in the picture.
    bool shows(std::size_t shape, std::size_t point = 0) const;
    QPointF exactPixel(std::size_t shape, std::size_t point = 0) const;
    /// Kept inside the area, so that what has flown off waits at the edge.
    QPointF pixel(std::size_t shape, std::size_t point = 0) const;
    QPolygonF pixels(std::size_t shape, std::size_t firstPoint = 0) const;

    /// Of a block, a cart, a bob, a disc, a wall, or a gauge's bead.
    QRectF outline(std::size_t shape) const;
    /// A spring or a dashpot between the faces of the bodies that it joins.
    QLineF span(std::size_t shape) const;
    /// A force's arrow.
    QLineF arrow(std::size_t shape) const;
    /// Where a line from the holder's point toward `toward` leaves it, having started `aside` from that
    /// point.
    QPointF faceOf(std::optional<std::size_t> holder, QPointF point, QPointF toward,
                   QPointF aside = {}) const;
};

/// A vector's direction; to the right when it has none.
QPointF unitAlong(QPointF vector);
/// The unit normal of a direction that points up the page, or else to the right.
QPointF upwardNormal(QPointF direction);
double lengthOf(QPointF vector);
double distanceToSegment(QPointF pixel, const QLineF& line);
/// Unlike QRectF::contains(), false for a point that is not a number.
bool isWithin(const QRectF& box, QPointF point);

} // namespace oscilla::ui
