#include "ui/charts/series_painter.h"

#include "ui/charts/line_ornaments.h"
#include "ui/charts/stroke.h"
#include "ui/charts/view_fit.h"

#include <QPainter>

#include <numbers>

namespace oscilla::ui {
namespace {

using Style = Series::Style;

Stroke strokeOf(const Swatch& swatch, const Theme& theme) {
    if (swatch.isReference)
        return {theme.tint(swatch.ink, swatch.faint ? 0.2 : 0.38), 3.2 * theme.lineScale};
    // Gaps take ink away, so a dashed line is broader, to weigh the same.
    const double width = swatch.faint ? 1.25 : swatch.dash > 0 ? 2 : 1.7;
    return {theme.tint(swatch.ink, swatch.faint ? 0.5 : 1), width * theme.lineScale, laneDashes(swatch.dash)};
}

bool hasLine(Style style) {
    return style == Style::Line || style == Style::LineAndDots || style == Style::Patch;
}

bool hasMarkers(Style style) {
    return style != Style::Line && style != Style::Patch;
}

/// Of the values that follow one another within one column of pixels, passes on the two extremes and the
/// last. Only those are mapped to pixels, which on a logarithmic axis is most of the work.
class ColumnThinner {
public:
    ColumnThinner(PolylineBuilder& builder, const PlotMapping& mapping, double columnWidth)
        : builder_(builder), mapping_(mapping), width_(columnWidth) {}

    void add(QPointF value) {
        if (count_ > 0 && value.x() < columnEnd_ && std::isfinite(value.y())) {
            if (value.y() > top_.y()) {
                top_ = value;
                topIsLater_ = true;
            } else if (value.y() < bottom_.y()) {
                bottom_ = value;
                topIsLater_ = false;
            }
            last_ = value;
            ++count_;
            return;
        }
        flush();
        if (!std::isfinite(value.y()))
            return builder_.breakLine();
        top_ = bottom_ = last_ = value;
        const double pixel = mapping_.xScale.pixel(coordinateOf(mapping_.xAxis, value.x()));
        columnEnd_ = valueAt(mapping_.xAxis, mapping_.xScale.coordinate(pixel + width_));
        count_ = 1;
    }

    void flush() {
        if (count_ > 1)
            for (const QPointF& extreme : {topIsLater_ ? bottom_ : top_, topIsLater_ ? top_ : bottom_})
                if (extreme.y() != last_.y())
                    builder_.add(mapping_.pixelOf(extreme));
        if (count_ > 0)
            builder_.add(mapping_.pixelOf(last_));
        count_ = 0;
    }

private:
    PolylineBuilder& builder_;
    const PlotMapping& mapping_;
    double width_;
    double columnEnd_ = 0;
    std::size_t count_ = 0;
    QPointF top_;
    QPointF bottom_;
    QPointF last_;
    bool topIsLater_ = false;
};

struct Curve {
    Polylines lines;
    std::optional<double> leftAt; ///< The pixel along x at which a series that runs away ended.
};

Curve curveOf(const Series& series, const PlotMapping& mapping, double devicePixel) {
    const QRectF& plot = mapping.plot;
    PolylineBuilder builder(plot.adjusted(-0.01, -0.01, 0.01, 0.01), std::max(0.22 * devicePixel, 0.02));
    const bool isFunction = isGraph(series);
    ColumnThinner thinner(builder, mapping, std::max(0.9 * devicePixel, 0.05));
    const std::size_t count = std::min(series.x.size(), series.y.size());
    const double left = mapping.valueOf(plot.topLeft()).x();
    std::size_t first = 0;
    while (first + 1 < count && series.x[first] < left && series.x[first + 1] < left)
        ++first;
    Curve curve;
    for (std::size_t i = first; i < count && !curve.leftAt; ++i) {
        const QPointF value(series.x[i], series.y[i]);
        isFunction ? thinner.add(value) : builder.add(mapping.pixelOf(value));
        if (!series.runsAway || !isFunction)
            continue;
        if (const QPointF pixel = mapping.pixelOf(value);
            std::abs(pixel.y() - plot.center().y()) > 3 * plot.height())
            curve.leftAt = pixel.x();
    }
    thinner.flush();
    curve.lines = builder.take();
    return curve;
}

/// In a strip of its own, a wash stands for the swings that are too wide to draw.
void paintOffScale(QPainter& painter, const Series& series, double from, const PlotMapping& mapping,
                   const ChartLayout& layout) {
    const QRectF& plot = mapping.plot;
    const double to = mapping.pixelOf({series.x.back(), 0}).x();
    const QRectF wash = QRectF(QPointF(from, plot.top()), QPointF(std::max(from, to), plot.bottom())) & plot;
    QColor color = layout.theme.color(series.ink);
    painter.setPen(color);
    color.setAlphaF(0.16f);
    painter.fillRect(wash, color);
    const TextLine words("off the scale", layout.smallFont);
    const QRectF box = words.boundsAt(wash.center()).adjusted(-4, 0, 4, 0);
    if (wash.width() > 1.3 * box.width() && wash.height() > box.height()) {
        painter.fillRect(box, layout.theme.tint(series.ink, 0.16));
        words.draw(painter, wash.center());
    }
}

void addMarker(Polylines& lines, Style style, QPointF at, double scale) {
    const double size = 3.6 * scale;
    if (style == Style::Crosses) {
        lines.add({at + QPointF(-size, -size), at + QPointF(size, size)});
        lines.add({at + QPointF(-size, size), at + QPointF(size, -size)});
    } else if (style == Style::Squares || style == Style::SolidSquares) {
        for (int ring = style == Style::Squares ? 3 : 0; ring <= 3; ++ring) {
            const double half = size * ring / 3;
            lines.add({at + QPointF(-half, -half), at + QPointF(half, -half), at + QPointF(half, half),
                       at + QPointF(-half, half), at + QPointF(-half, -half)});
        }
    } else if (style == Style::Rings || style == Style::DottedRings) {
        if (style == Style::DottedRings)
            lines.moveTo(at);
        constexpr int sides = 20;
        lines.moveTo(at + QPointF(1.1 * size, 0));
        for (int side = 1; side <= sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            lines.lineTo(at + 1.1 * size * QPointF(std::cos(angle), std::sin(angle)));
        }
    } else {
        lines.moveTo(at);
    }
}

Stroke markerStroke(const Swatch& swatch, const Theme& theme, std::size_t count) {
    const double dot = count <= 12 ? 6.5 : count <= 150 ? 4.5 : 3;
    const double width = swatch.style == Style::Points    ? 1.5
                         : swatch.style == Style::Discs   ? 9.5
                         : swatch.style >= Style::Crosses ? 1.6
                                                          : dot;
    return {strokeOf(swatch, theme).color, width * theme.lineScale};
}

/// Markers that would land on one another are drawn once, which bounds the cost of a cloud.
Polylines markersOf(const Series& series, Style style, const PlotMapping& mapping, double lineScale) {
    const QRectF area = mapping.plot.adjusted(-0.5, -0.5, 0.5, 0.5);
    const std::size_t count = std::min(series.x.size(), series.y.size());
    const auto cellOf = [](double offset) { return static_cast<std::size_t>(2 * offset); };
    const std::size_t columns = cellOf(area.width()) + 1;
    std::vector<bool> isTaken(count > 500 ? columns * (cellOf(area.height()) + 1) : 0);
    Polylines markers;
    for (std::size_t i = 0; i < count; ++i) {
        const QPointF at = mapping.pixelOf({series.x[i], series.y[i]});
        if (!mapping.shows(at))
            continue;
        if (!isTaken.empty()) {
            auto taken = isTaken[cellOf(at.y() - area.top()) * columns + cellOf(at.x() - area.left())];
            if (taken)
                continue;
            taken = true;
        }
        addMarker(markers, style, at, lineScale);
    }
    return markers;
}

void paintInPane(QPainter& painter, const Series& series, const Curve& curve, const PlotMapping& mapping,
                 const ChartLayout& layout) {
    const Swatch swatch = swatchOf(series);
    Stroke stroke = strokeOf(swatch, layout.theme);
    stroke.width *= series.weight;
    const double lineScale = layout.theme.lineScale;
    const std::size_t count = std::min(series.x.size(), series.y.size());
    if (series.style == Style::Patch)
        paintWash(painter, series, mapping, stroke.color);
    if (hasLine(series.style)) {
        if (curve.leftAt && series.strip && !series.faint)
            paintOffScale(painter, series, *curve.leftAt, mapping, layout);
        drawLines(painter, curve.lines, stroke);
        if (series.hasArrows)
            drawLines(painter, arrowheadsAlong(curve.lines, mapping.plot, lineScale),
                      {stroke.color, stroke.width});
    }
    if (hasMarkers(series.style)) {
        // Marks that stand on a knot of curves get a clearing.
        const double size = series.style >= Style::Crosses ? lineScale * series.weight : lineScale;
        if (series.isStill)
            drawLines(painter, markersOf(series, Style::Dots, mapping, size),
                      {layout.theme.color(Ink::Role::Paper), 12 * size});
        Stroke marker = markerStroke(swatch, layout.theme, count);
        marker.width *= series.weight;
        drawLines(painter, markersOf(series, series.style, mapping, size), marker);
    }
    if (series.headDot && count > 0)
        if (const QPointF head = mapping.pixelOf({series.x[count - 1], series.y[count - 1]});
            mapping.shows(head))
            drawDot(painter, head, 6 * lineScale, stroke.color);
}

} // namespace

void paintSeries(QPainter& painter, const Series& series, const ChartLayout& layout) {
    const ChartLayout::Pane* own = layout.paneOf(series, layout.panes.front());
    if (!own)
        return;
    const PlotMapping mapping = layout.mappingOf(*own, series.onSecondAxis);
    const Curve curve = hasLine(series.style) ? curveOf(series, mapping, devicePixelOf(painter)) : Curve();
    paintInPane(painter, series, curve, mapping, layout);
    // Panes are all alike, so a series that is in them all is worked out once.
    for (const ChartLayout::Pane& pane : layout.panes)
        if (&pane != own && layout.paneOf(series, pane) == &pane) {
            painter.save();
            painter.translate(0, pane.plot.top() - own->plot.top());
            paintInPane(painter, series, curve, mapping, layout);
            painter.restore();
        }
}

void paintSwatch(QPainter& painter, const Swatch& swatch, const QRectF& box, const Theme& theme) {
    const QPointF centre = box.center();
    if (swatch.isBlock)
        return painter.fillRect(
            box.adjusted(0.25 * box.width(), 0.25 * box.height(), 0, -0.25 * box.height()),
            theme.color(swatch.ink));
    if (hasLine(swatch.style)) {
        Polylines line;
        line.add({{box.left() + 1, centre.y()}, {box.right() - 1, centre.y()}});
        drawLines(painter, line, strokeOf(swatch, theme));
    }
    if (hasMarkers(swatch.style)) {
        Polylines marker;
        addMarker(marker, swatch.style, centre, theme.lineScale);
        Stroke stroke = markerStroke(swatch, theme, 100);
        if (swatch.style == Style::Points)
            stroke.width *= 2;
        drawLines(painter, marker, stroke);
    }
}

} // namespace oscilla::ui
