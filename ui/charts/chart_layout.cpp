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
    return {widened(view.x, size.width()), widened(view.y, size.height()), view.secondY};
}

} // namespace

ChartLayout::ChartLayout(const Chart& chart, const View& wanted, const QRectF& area, const Theme& theme,
                         QPointF plotLike, QSizeF corner, const std::vector<LegendEntry>& sharedLegend)
    : theme(theme), em(emOf(theme.font)), smallFont(scaledFont(theme.font, 0.85)), area(area), xAxis(chart.x),
      yAxis(chart.y), secondAxis(chart.secondY) {
    for (std::size_t k = 0; k < chart.strips.size(); ++k)
        if (!chart.strips[k].isHidden)
            panes.push_back({.strip = k});
    hasStrips = !panes.empty();
    panes.resize(std::max<std::size_t>(panes.size(), 1));

    const QRectF inner = area.adjusted(0.6 * em, 0.55 * em, -0.6 * em, -0.4 * em);
    QRectF room = inner;
    room.setTop(
        std::max(placeHeading(chart, inner, corner, ownLegendEntries(chart, sharedLegend)), plotLike.y()));
    const bool hasXTitle = !chart.x.label.isEmpty() || !chart.x.unit.empty() || chart.bars.empty();
    room.setBottom(std::max(inner.bottom() - (chart.barsLieLevel || chart.hidesAxes ? 0
                                              : hasXTitle                           ? 2.75
                                                                                    : 1.6) *
                                                 em,
                            room.top() + 2));
    room.setRight(inner.right() - 0.55 * em);
    if (const Field* field = colouredField(chart)) {
        colorRange = colorRangeOf(*field);
        colorTicks = ticksFor(field->value, colorRange, room.height() / (2.8 * em));
        room.setRight(inner.right() - widestLabel(colorTicks) - 3.6 * em);
        colorBar = QRectF(room.right() + 0.8 * em, room.top(), 0.8 * em, room.height());
    } else if (secondAxis) {
        secondTicks = uprightTicks(*secondAxis, wanted.secondY, room.height());
        room.setRight(inner.right() - std::max(widestLabel(secondTicks), 1.2 * em) - 2 * em);
    }
    placePlot(chart, wanted, room, chart.barsLieLevel ? 0 : plotLike.x());
    placePanes(chart);
}

double ChartLayout::placeHeading(const Chart& chart, const QRectF& inner, QSizeF corner,
                                 const std::vector<LegendEntry>& entries) {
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
    return bottom + (hasStrips || chart.barsLieLevel ? 0.15 : 0.6) * em;
}

// The labels decide the plot's width, which with equal scales decides the labels; two rounds settle that.
void ChartLayout::placePlot(const Chart& chart, const View& wanted, const QRectF& room, double leastLeft) {
    const bool isEqual = chart.equalScales && !xAxis.logarithmic && !yAxis.logarithmic;
    view = wanted;
    hasYAxis = !chart.barsLieLevel && !chart.hidesAxes &&
               (chart.bars.empty() || yAxis.logarithmic ||
                area.width() > (6 + 5 * static_cast<double>(chart.bars.size())) * em);
    for (int round = 0; round < (isEqual ? 2 : 1); ++round) {
        yTicks = hasYAxis ? uprightTicks(yAxis, view.y, room.height()) : Ticks{.major = {{0, {}}}};
        const double labels = std::max(widestLabel(yTicks), 1.75 * em);
        const double left = std::round(std::max(room.left() + (hasYAxis             ? 2.2 * em + labels
                                                               : chart.barsLieLevel ? 0
                                                                                    : 0.3 * em),
                                                leastLeft));
        plot = QRectF(QPointF(left, std::round(room.top())),
                      QPointF(std::max(std::round(room.right()), left + 2), std::round(room.bottom())));
        if (isEqual)
            view = withEqualScales(wanted, plot.size());
    }
    if (isEqual)
        yTicks = uprightTicks(yAxis, view.y, room.height());
    xTicks = ticksFor(xAxis, view.x, plot.width() / (3.6 * em));
    if (const double widest = widestLabel(xTicks); widest > 2.4 * em)
        xTicks = ticksFor(xAxis, view.x, plot.width() / (widest + 1.6 * em));
    if (!chart.bars.empty())
        xTicks.major.clear();
    xScale = Scale(view.x, plot.left(), plot.right());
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

// A strip's label has a row of its own above the curve, unless that would leave too little.
double ChartLayout::paneHeight(double whole) const {
    const double band = whole / static_cast<double>(panes.size());
    return hasStrips ? std::max(band - 1.3 * em, std::min(0.9 * band, 1.3 * em)) : whole;
}

Ticks ChartLayout::uprightTicks(const Axis& axis, const Range& range, double wholeHeight) const {
    const double height = paneHeight(wholeHeight);
    Ticks ticks = ticksFor(axis, range, hasStrips ? std::max(height / (1.6 * em), 4.0) : height / (2.3 * em));
    std::vector<Tick>& major = ticks.major;
    const auto areCrowded = [&] {
        return major.size() > 1 &&
               (major[1].coordinate - major[0].coordinate) / spanOf(range) * height < 0.9 * em;
    };
    if (hasStrips && areCrowded())
        major.erase(major.begin() + 1, major.end() - 1);
    if (hasStrips && areCrowded())
        major.erase(major.begin());
    return ticks;
}

void ChartLayout::placePanes(const Chart& chart) {
    QFont labelFont = scaledFont(theme.font, 0.92);
    labelFont.setWeight(QFont::DemiBold);
    const double band = plot.height() / static_cast<double>(panes.size());
    const double height = paneHeight(plot.height());
    double top = plot.top();
    for (Pane& pane : panes) {
        pane.plot = QRectF(plot.left(), top + band - height, plot.width(), height);
        pane.yScale = Scale(view.y, pane.plot.bottom(), pane.plot.top());
        pane.secondScale = Scale(view.secondY, pane.plot.bottom(), pane.plot.top());
        if (hasStrips) {
            pane.label = TextLine(chart.strips[pane.strip].label, labelFont, 0.6 * plot.width());
            pane.labelBox = QRectF(plot.left() + 0.3 * em, top + 0.15 * em, pane.label.width(), 1.2 * em);
        }
        top += band;
    }
    yScale = panes.front().yScale;
}

const ChartLayout::Pane& ChartLayout::paneAt(QPointF pixel) const {
    return *std::find_if(panes.begin(), panes.end() - 1,
                         [&](const Pane& pane) { return pixel.y() <= pane.plot.bottom(); });
}

const ChartLayout::Pane* ChartLayout::paneOf(const Series& series, const Pane& otherwise) const {
    if (!series.strip || !hasStrips)
        return &otherwise;
    const auto pane = std::ranges::find(panes, *series.strip, &Pane::strip);
    return pane == panes.end() ? nullptr : &*pane;
}

std::optional<RichText> ChartLayout::curveNameAt(QPointF pixel, const Chart& chart) const {
    for (const Pane& pane : panes)
        if (pane.labelBox.contains(pixel) && pane.strip < chart.strips.size())
            return chart.strips[pane.strip].label;
    return legend.nameAt(pixel);
}

} // namespace oscilla::ui
