#include "ui/charts/series_painter.h"

#include "ui/charts/stroke.h"
#include "ui/charts/view_fit.h"

#include <QPainter>

#include <numbers>

namespace oscilla::ui {
namespace {

using Style = Series::Style;

Stroke strokeOf(const Swatch& swatch, const Theme& theme) {
    return {theme.tint(swatch.ink, swatch.faint ? 0.42 : 1), (swatch.faint ? 1.25 : 1.7) * theme.lineScale,
            laneDashes(swatch.dash)};
}

bool hasLine(Style style) {
    return style == Style::Line || style == Style::LineAndDots;
}

/// Of the points that follow one another within one column of pixels, passes on the two extremes and the
/// last.
class ColumnThinner {
public:
    ColumnThinner(PolylineBuilder& builder, double columnWidth) : builder_(builder), width_(columnWidth) {}

    void add(QPointF point) {
        if (count_ > 0 && std::abs(point.x() - start_) < width_ && !std::isnan(point.y())) {
            if (point.y() < top_.y()) {
                top_ = point;
                topIsLater_ = true;
            } else if (point.y() > bottom_.y()) {
                bottom_ = point;
                topIsLater_ = false;
            }
            last_ = point;
            ++count_;
            return;
        }
        flush();
        if (std::isnan(point.y()))
            return builder_.breakLine();
        top_ = bottom_ = last_ = point;
        start_ = point.x();
        count_ = 1;
    }

    void flush() {
        if (count_ > 1)
            for (const QPointF& extreme : {topIsLater_ ? bottom_ : top_, topIsLater_ ? top_ : bottom_})
                if (extreme.y() != last_.y())
                    builder_.add(extreme);
        if (count_ > 0)
            builder_.add(last_);
        count_ = 0;
    }

private:
    PolylineBuilder& builder_;
    double width_;
    double start_ = 0;
    std::size_t count_ = 0;
    QPointF top_;
    QPointF bottom_;
    QPointF last_;
    bool topIsLater_ = false;
};

Polylines curveOf(const Series& series, const ChartLayout& layout, double devicePixel) {
    PolylineBuilder builder(layout.plot.adjusted(-0.01, -0.01, 0.01, 0.01),
                            std::max(0.15 * devicePixel, 0.02));
    ColumnThinner thinner(builder, isGraph(series) ? std::max(0.7 * devicePixel, 0.05) : 0);
    const std::size_t count = std::min(series.x.size(), series.y.size());
    const double left = valueAt(layout.xAxis, layout.view.x.min);
    std::size_t first = 0;
    while (first + 1 < count && series.x[first] < left && series.x[first + 1] < left)
        ++first;
    // A lane that has run away ends once it is far out, or each later swing would rule a line across the
    // plot.
    const bool isRunaway = series.faint && !series.fitted && !series.legend.isEmpty() && isGraph(series);
    for (std::size_t i = first; i < count; ++i) {
        const QPointF pixel = layout.pixelOf({series.x[i], series.y[i]});
        thinner.add(pixel);
        if (isRunaway && std::abs(pixel.y() - layout.plot.center().y()) > 2 * layout.plot.height())
            break;
    }
    thinner.flush();
    return builder.take();
}

void addMarker(Polylines& lines, Style style, QPointF at, double scale) {
    const double size = 3.6 * scale;
    if (style == Style::Crosses) {
        lines.add({at + QPointF(-size, -size), at + QPointF(size, size)});
        lines.add({at + QPointF(-size, size), at + QPointF(size, -size)});
    } else if (style == Style::Rings) {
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
    const bool isOutline = swatch.style == Style::Crosses || swatch.style == Style::Rings;
    const double width = isOutline ? 1.6 : swatch.style == Style::Points ? 1.5 : dot;
    return {strokeOf(swatch, theme).color, width * theme.lineScale};
}

/// Markers that would land on one another are drawn once, which bounds the cost of a cloud.
Polylines markersOf(const Series& series, const ChartLayout& layout) {
    const QRectF area = layout.plot.adjusted(-0.5, -0.5, 0.5, 0.5);
    const std::size_t count = std::min(series.x.size(), series.y.size());
    const auto cellOf = [](double offset) { return static_cast<std::size_t>(2 * offset); };
    const std::size_t columns = cellOf(area.width()) + 1;
    std::vector<bool> isTaken(count > 500 ? columns * (cellOf(area.height()) + 1) : 0);
    Polylines markers;
    for (std::size_t i = 0; i < count; ++i) {
        const QPointF at = layout.pixelOf({series.x[i], series.y[i]});
        if (!layout.shows(at))
            continue;
        if (!isTaken.empty()) {
            auto taken = isTaken[cellOf(at.y() - area.top()) * columns + cellOf(at.x() - area.left())];
            if (taken)
                continue;
            taken = true;
        }
        addMarker(markers, series.style, at, layout.theme.lineScale);
    }
    return markers;
}

} // namespace

void paintSeries(QPainter& painter, const Series& series, const ChartLayout& layout) {
    const Swatch swatch = swatchOf(series);
    const Stroke stroke = strokeOf(swatch, layout.theme);
    const std::size_t count = std::min(series.x.size(), series.y.size());
    if (hasLine(series.style))
        drawLines(painter, curveOf(series, layout, devicePixelOf(painter)), stroke);
    if (series.style != Style::Line)
        drawLines(painter, markersOf(series, layout), markerStroke(swatch, layout.theme, count));
    if (series.headDot && count > 0)
        if (const QPointF head = layout.pixelOf({series.x[count - 1], series.y[count - 1]});
            layout.shows(head))
            drawDot(painter, head, 6 * layout.theme.lineScale, stroke.color);
}

void paintSwatch(QPainter& painter, const Swatch& swatch, const QRectF& box, const Theme& theme) {
    const QPointF centre = box.center();
    if (hasLine(swatch.style)) {
        Polylines line;
        line.add({{box.left() + 1, centre.y()}, {box.right() - 1, centre.y()}});
        drawLines(painter, line, strokeOf(swatch, theme));
    }
    if (swatch.style != Style::Line) {
        Polylines marker;
        addMarker(marker, swatch.style, centre, theme.lineScale);
        Stroke stroke = markerStroke(swatch, theme, 100);
        if (swatch.style == Style::Points)
            stroke.width *= 2;
        drawLines(painter, marker, stroke);
    }
}

} // namespace oscilla::ui
