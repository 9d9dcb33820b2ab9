#include "ui/scene/viewport.h"

#include "ui/charts/ticks.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr double smallestBlock = 11; // Pixels.

bool hasShape(const Scene& scene, ShapeKind kind) {
    return std::ranges::count(scene.shapes, kind, &Shape::kind) > 0;
}

Viewport stretchedViewport(const Extent& extent, const QRectF& area, double em) {
    Viewport view{area, {extent.x.middle(), 0}};
    const double side = std::min(3.6 * em, 0.12 * area.width());
    view.xScale = (area.width() - 2 * side) / (extent.x.span() > 0 ? extent.x.span() : 1);
    view.yScale = area.height() / 2 - std::min(2.3 * em, 0.15 * area.height());
    view.block = view.blockWidth = std::min(4 * em, area.height() / 3.5);
    for (const double peak : extent.peaks)
        view.ranges.push_back(peak > 1e-150 ? roundStep(peak) : 1);
    return view;
}

/// The middle of a window on the interval that is as near to `focus` as it can be without showing empty
/// space.
double middleNear(double focus, const Interval& interval, double window) {
    if (interval.span() <= window * 1.0001 || !std::isfinite(focus))
        return interval.middle();
    return std::clamp(focus, interval.low + window / 2, interval.high - window / 2);
}

} // namespace

QPointF Viewport::pixelOf(QPointF point) const {
    return area.center() + QPointF((point.x() - centre.x()) * xScale, (centre.y() - point.y()) * yScale);
}

QPointF Viewport::pixelOf(std::size_t shape, QPointF point) const {
    return pixelOf(ranges.empty() ? point : QPointF(point.x(), point.y() / ranges[shape]));
}

QPointF Viewport::worldAt(QPointF pixel) const {
    const QPointF offset = pixel - area.center();
    return centre + QPointF(offset.x() / xScale, -offset.y() / yScale);
}

Viewport viewportFor(const Model& model, const Pose& pose, const Extent& extent, const QRectF& area,
                     double em) {
    const Scene& scene = *model.scene;
    if (scene.stretched)
        return stretchedViewport(extent, area, em);

    const double size = pose.size() > 1e-150 && pose.size() < 1e150 ? pose.size() : 1;
    const double margin = std::min(0.8 * em, 0.04 * std::min(area.width(), area.height()));
    const QSizeF room(area.width() - 4 * margin, area.height() - 2 * margin);
    const auto scaleFor = [&](const Extent& shown) {
        return std::min(room.width() / std::max(shown.x.span(), 4 * size),
                        room.height() / std::max(shown.y.span(), 2.2 * size));
    };

    const Extent fixed = extentOf(model, pose, ShapeChoice::Fixed);
    double scale = scaleFor(extent);
    QPointF focus(fixed.x.middle(), fixed.y.middle());
    if (scene.follow) {
        scale = std::max(scale, 0.6 * scaleFor(fixed));
        focus = pose.point(*scene.follow);
    } else if (hasShape(scene, ShapeKind::Wall)) {
        scale = std::max(scale, std::min(scaleFor(fixed) / 2, 1.5 * smallestBlock / size));
    }

    Viewport view{area,
                  {middleNear(focus.x(), extent.x, room.width() / scale),
                   middleNear(focus.y(), extent.y, room.height() / scale)},
                  scale,
                  scale,
                  std::max(size * scale, std::min(smallestBlock, area.height() / 8))};
    view.blockWidth = view.block;
    // World lines take all the height that the bodies leave.
    if (hasShape(scene, ShapeKind::WorldLine) && !extent.y.isEmpty())
        view.centre.ry() = extent.y.high - room.height() / scale / 2;
    return view;
}

} // namespace oscilla::ui
