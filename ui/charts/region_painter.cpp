#include "ui/charts/region_painter.h"

#include "ui/charts/stroke.h"

#include <QPainter>
#include <QPainterPath>

#include <array>

namespace oscilla::ui {
namespace {

struct GridCorner {
    QPointF pixel;
    double value = 0;
};

/// The part of a convex polygon on the side where `height` is not negative.
template <class Height>
QPolygonF cutPolygon(const QPolygonF& polygon, Height height) {
    QPolygonF kept;
    for (qsizetype i = 0; i < polygon.size(); ++i) {
        const QPointF from = polygon[i];
        const QPointF to = polygon[(i + 1) % polygon.size()];
        if (height(from) >= 0)
            kept << from;
        if ((height(from) >= 0) != (height(to) >= 0))
            kept << from + (to - from) * (height(from) / (height(from) - height(to)));
    }
    return kept;
}

void addWithin(QPainterPath& wash, QPolygonF polygon, const QRectF& plot) {
    polygon = cutPolygon(polygon, [&](QPointF p) { return p.x() - plot.left(); });
    polygon = cutPolygon(polygon, [&](QPointF p) { return plot.right() - p.x(); });
    polygon = cutPolygon(polygon, [&](QPointF p) { return p.y() - plot.top(); });
    polygon = cutPolygon(polygon, [&](QPointF p) { return plot.bottom() - p.y(); });
    if (polygon.size() < 3)
        return;
    wash.addPolygon(polygon);
    wash.closeSubpath();
}

/// The inside part of a cell that the outline crosses; the crossings go to `outline` in pairs.
QPolygonF insideOfCell(const std::array<GridCorner, 4>& corners, PolylineBuilder& outline) {
    QPolygonF inside;
    std::vector<QPointF> crossings;
    for (std::size_t i = 0; i < 4; ++i) {
        const GridCorner& from = corners[i];
        const GridCorner& to = corners[(i + 1) % 4];
        if (from.value <= 0)
            inside << from.pixel;
        if ((from.value <= 0) != (to.value <= 0)) {
            const double share = from.value / (from.value - to.value);
            crossings.push_back(from.pixel + (to.pixel - from.pixel) * (std::isfinite(share) ? share : 0.5));
            inside << crossings.back();
        }
    }
    const std::size_t firstExit = corners[0].value <= 0 ? 0 : 1;
    for (std::size_t i = firstExit; i < crossings.size(); i += 2) {
        outline.add(crossings[i]);
        outline.add(crossings[(i + 1) % crossings.size()]);
        outline.breakLine();
    }
    return inside;
}

} // namespace

void paintRegion(QPainter& painter, const Field& field, const ChartLayout& layout) {
    const auto cornerAt = [&](std::size_t column, std::size_t row) {
        return GridCorner{layout.pixelOf({field.x[column], field.y[row]}),
                          field.values[row * field.x.size() + column]};
    };
    QPainterPath wash;
    wash.setFillRule(Qt::WindingFill);
    PolylineBuilder outline(layout.plot, 0.02);
    for (std::size_t row = 0; row + 1 < field.y.size(); ++row) {
        const auto valuesInside = [&](std::size_t column) {
            return (field.values[row * field.x.size() + column] <= 0) +
                   (field.values[(row + 1) * field.x.size() + column] <= 0);
        };
        for (std::size_t column = 0; column + 1 < field.x.size(); ++column) {
            const std::size_t first = column;
            if (valuesInside(column) + valuesInside(column + 1) == 0)
                continue;
            // Whole cells side by side become one strip.
            while (valuesInside(first) == 2 && column + 2 < field.x.size() &&
                   valuesInside(column + 1) + valuesInside(column + 2) == 4)
                ++column;
            const std::array corners{cornerAt(first, row), cornerAt(column + 1, row),
                                     cornerAt(column + 1, row + 1), cornerAt(first, row + 1)};
            if (std::none_of(corners.begin(), corners.end(), [](const GridCorner& c) {
                    return std::isnan(c.value + c.pixel.x() + c.pixel.y());
                }))
                addWithin(wash, insideOfCell(corners, outline), layout.plot);
        }
    }
    const QColor color = layout.theme.color(field.ink);
    QColor pale = color;
    pale.setAlphaF(0.13f);
    painter.fillPath(wash, pale);
    drawLines(painter, outline.take(), {color, 1.4 * layout.theme.lineScale});
}

} // namespace oscilla::ui
