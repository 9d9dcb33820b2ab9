#include "ui/charts/chart_layout.h"

#include "ui/charts/field_painter.h"

namespace oscilla::ui {
namespace {

View withEqualScales(View view, QSizeF size) {
    const double perPixel = std::max(spanOf(view.x) / size.width(), spanOf(view.y) / size.height());
    const auto widened = [perPixel](const Range& range, double pixels) {
        const double extra = (perPixel * pixels - spanOf(range)) / 2;
        return drawableRange({range.min - extra, range.max + extra}, false);
    };
    return {widened(view.x, size.width()), widened(view.y, size.height())};
}

} // namespace

ChartLayout::ChartLayout(const Chart& chart, const View& wanted, const QRectF& area, const Theme& theme,
                         QPointF plotLike, QSizeF corner)
    : theme(theme), em(emOf(theme.font)), smallFont(scaledFont(theme.font, 0.85)), area(area), xAxis(chart.x),
      yAxis(chart.y) {
    const QRectF inner = area.adjusted(0.6 * em, 0.55 * em, -0.6 * em, -0.4 * em);
    QRectF room = inner;
    room.setTop(std::max(placeHeading(chart, inner, corner), plotLike.y()));
    const bool hasXTitle = !chart.x.label.isEmpty() || !chart.x.unit.empty() || chart.bars.empty();
    room.setBottom(std::max(inner.bottom() - (hasXTitle ? 2.75 : 1.6) * em, room.top() + 2));
    room.setRight(inner.right() - 0.55 * em);
    if (const Field* field = colouredField(chart)) {
        colorRange = colorRangeOf(*field);
        colorTicks = ticksFor(field->value, colorRange, room.height() / (2.8 * em));
        room.setRight(inner.right() - widestLabel(colorTicks) - 3.6 * em);
        colorBar = QRectF(room.right() + 0.8 * em, room.top(), 0.8 * em, room.height());
    }
    placePlot(chart, wanted, room, plotLike.x());
}

double ChartLayout::placeHeading(const Chart& chart, const QRectF& inner, QSizeF corner) {
    const double rowWidth = std::max(0.0, inner.width() - corner.width());
    QFont titleFont = theme.font;
    titleFont.setWeight(QFont::DemiBold);
    title = {TextLine(chart.title, titleFont)};
    if (title[0].width() > rowWidth)
        title = wrappedLines(chart.title, titleFont, rowWidth);
    if (title.empty() || static_cast<double>(title.size()) * title[0].height() > 0.25 * area.height())
        title = {TextLine(chart.title, titleFont, rowWidth)};
    const double titleWidth = title[0].width();
    remark = TextLine(chart.remark, smallFont, std::max(0.0, rowWidth - titleWidth - 0.6 * em));
    titleCorner = inner.topLeft();
    const double taken = titleWidth + (remark.width() > 0 ? remark.width() + 0.6 * em : 0);
    double bottom =
        std::max(inner.top() + (taken > 0 ? static_cast<double>(title.size()) * title[0].height() : 0),
                 area.top() + corner.height());

    const std::vector<LegendEntry> entries =
        chart.notice.isEmpty() ? legendEntries(chart) : std::vector<LegendEntry>();
    if (!entries.empty()) {
        legend = Legend(entries, theme.font, {inner.width(), std::max(0.28 * area.height(), 1.3 * em)});
        const QSizeF size = legend.size();
        const bool sharesRow = size.height() < 1.5 * em &&
                               taken + (corner.isEmpty() ? 2.6 : 1.3) * em + size.width() <= rowWidth;
        const QPointF start = sharesRow
                                  ? inner.topLeft() + QPointF(taken > 0 ? taken + 1.2 * em : 0, 0.05 * em)
                                  : QPointF(inner.left(), bottom + 0.1 * em);
        legend.moveTo(start);
        bottom = std::max(bottom, start.y() + size.height());
    }
    return bottom + 0.6 * em;
}

// The labels decide the plot's width, which with equal scales decides the labels; two rounds settle that.
void ChartLayout::placePlot(const Chart& chart, const View& wanted, const QRectF& room, double leastLeft) {
    const bool isEqual = chart.equalScales && !xAxis.logarithmic && !yAxis.logarithmic;
    view = wanted;
    hasYAxis = chart.bars.empty() || yAxis.logarithmic ||
               area.width() > (6 + 5 * static_cast<double>(chart.bars.size())) * em;
    for (int round = 0; round < (isEqual ? 2 : 1); ++round) {
        yTicks = hasYAxis ? ticksFor(yAxis, view.y, room.height() / (2.3 * em)) : Ticks{.major = {{0, {}}}};
        const double labels = std::max(widestLabel(yTicks), 1.75 * em);
        const double left =
            std::round(std::max(room.left() + (hasYAxis ? 2.2 * em + labels : 0.3 * em), leastLeft));
        plot = QRectF(QPointF(left, std::round(room.top())),
                      QPointF(std::max(std::round(room.right()), left + 2), std::round(room.bottom())));
        if (isEqual)
            view = withEqualScales(wanted, plot.size());
    }
    if (isEqual)
        yTicks = ticksFor(yAxis, view.y, room.height() / (2.3 * em));
    xTicks = ticksFor(xAxis, view.x, plot.width() / (3.6 * em));
    if (const double widest = widestLabel(xTicks); widest > 2.4 * em)
        xTicks = ticksFor(xAxis, view.x, plot.width() / (widest + 1.6 * em));
    if (!chart.bars.empty())
        xTicks.major.clear();
    xScale = Scale(view.x, plot.left(), plot.right());
    yScale = Scale(view.y, plot.bottom(), plot.top());
    // A label at the very end of the axis may have no room for its right half.
    std::erase_if(xTicks.major, [&](const Tick& tick) {
        return xScale.pixel(tick.coordinate) + TextLine(tick.label, smallFont).width() / 2 > area.right();
    });
}

double ChartLayout::widestLabel(const Ticks& ticks) const {
    double widest = 0;
    for (const Tick& tick : ticks.major)
        widest = std::max(widest, TextLine(tick.label, smallFont).width());
    return widest;
}

QPointF ChartLayout::valueOf(QPointF pixel) const {
    return {valueAt(xAxis, xScale.coordinate(pixel.x())), valueAt(yAxis, yScale.coordinate(pixel.y()))};
}

bool ChartLayout::shows(QPointF pixel) const {
    return pixel.x() > plot.left() - 0.4 && pixel.x() < plot.right() + 0.4 && pixel.y() > plot.top() - 0.4 &&
           pixel.y() < plot.bottom() + 0.4;
}

} // namespace oscilla::ui
