#include "ui/charts/line_ornaments.h"

#include <QPainter>

namespace oscilla::ui {
namespace {

/// The part of a polygon where `depth` is not negative. Cutting is left to no clip, since SVG knows none.
template <class Depth>
QPolygonF partWhere(const QPolygonF& polygon, Depth depth) {
    QPolygonF part;
    for (qsizetype i = 0; i < polygon.size(); ++i) {
        const QPointF from = polygon[i], to = polygon[(i + 1) % polygon.size()];
        if (depth(from) >= 0)
            part << from;
        if ((depth(from) >= 0) != (depth(to) >= 0))
            part << from + (to - from) * (depth(from) / (depth(from) - depth(to)));
    }
    return part;
}

} // namespace

Polylines arrowheadsAlong(const Polylines& lines, const QRectF& plot, double lineScale) {
    constexpr std::size_t mostHeads = 150;
    const double size = 5.5 * lineScale;
    const double spacing = std::max(0.45 * (plot.width() + plot.height()) / 2, 20 * size);
    const QRectF inner = plot.adjusted(size, size, -size, -size);
    std::vector<QPointF> tips;
    Polylines heads;
    for (std::size_t i = 0; i < lines.size() && tips.size() < mostHeads; ++i) {
        double ahead = spacing / 3;
        for (std::size_t k = 1; k < lines[i].size(); ++k) {
            const QLineF segment(lines[i][k - 1], lines[i][k]);
            const double length = segment.length();
            for (; ahead < length; ahead += spacing) {
                const QPointF tip = segment.pointAt(ahead / length);
                const auto isNear = [&](QPointF other) { return QLineF(tip, other).length() < spacing / 4; };
                if (!inner.contains(tip) || std::ranges::any_of(tips, isNear))
                    continue;
                const QPointF back = (segment.p1() - segment.p2()) * (size / length);
                const QPointF side = 0.55 * QPointF(back.y(), -back.x());
                heads.add({tip + back + side, tip, tip + back - side});
                tips.push_back(tip);
            }
            ahead -= length;
        }
    }
    return heads;
}

void paintWash(QPainter& painter, const Series& series, const PlotMapping& mapping, QColor color) {
    QPolygonF polygon;
    for (std::size_t i = 0; i < std::min(series.x.size(), series.y.size()); ++i) {
        polygon << mapping.pixelOf({series.x[i], series.y[i]});
        if (!std::isfinite(polygon.back().x() + polygon.back().y()))
            return;
    }
    const QRectF& plot = mapping.plot;
    polygon = partWhere(polygon, [&](QPointF point) { return point.x() - plot.left(); });
    polygon = partWhere(polygon, [&](QPointF point) { return plot.right() - point.x(); });
    polygon = partWhere(polygon, [&](QPointF point) { return point.y() - plot.top(); });
    polygon = partWhere(polygon, [&](QPointF point) { return plot.bottom() - point.y(); });
    color.setAlphaF(0.35f);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(polygon, Qt::WindingFill);
}

} // namespace oscilla::ui
