#pragma once

#include "ui/scene/extent.h"

#include <QRectF>

namespace oscilla::ui {

/// Where the scene's coordinates fall on the page.
struct Viewport {
    QRectF area;
    QPointF centre; ///< The point of the scene in the middle of the area.
    double xScale = 1;
    double yScale = 1;
    double block = 1;      ///< The side of a typical block, in pixels.
    double blockWidth = 1; ///< The same, except in a row too low for square blocks.
    bool isRow = false;    ///< Of a lane with a row of its own, which has no floor and no room for names.
    std::vector<double> ranges; ///< For each gauge and wave, by shape, the value that is drawn at y = 1.

    QPointF pixelOf(QPointF point) const;
    QPointF pixelOf(std::size_t shape, QPointF point) const;
    QPointF worldAt(QPointF pixel) const;
};

/// The view of `extent` that fills the area. A scene with walls or a body to follow is never shrunk past
/// recognition; it lets distant things go instead.
Viewport viewportFor(const Model& model, const Pose& pose, const Extent& extent, const QRectF& area,
                     double em);

} // namespace oscilla::ui
