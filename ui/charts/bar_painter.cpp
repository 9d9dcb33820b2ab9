#include "ui/charts/bar_painter.h"

#include <QPainter>

namespace oscilla::ui {
namespace {

void paintUprightBars(QPainter& painter, const std::vector<Bar>& bars, const ChartLayout& layout) {
    const QRectF& plot = layout.plot;
    const double slot = plot.width() / static_cast<double>(bars.size());
    const double halfWidth = std::min(0.32 * slot, 2.4 * layout.em);
    const auto heightOf = [&](double value) {
        return std::clamp(layout.pixelOf({0, value}).y(), plot.top(), plot.bottom());
    };
    QFont labelFont = layout.smallFont;
    for (const Bar& bar : bars)
        while (TextLine(bar.label, labelFont).width() > slot - 2 && emOf(labelFont) > 8)
            labelFont.setPixelSize(labelFont.pixelSize() - 1);
    const RichText unit =
        layout.hasYAxis || layout.yAxis.unit.empty() ? RichText() : " " + RichText::unit(layout.yAxis.unit);
    double middle = plot.left() - slot / 2;
    for (const Bar& bar : bars) {
        middle += slot;
        const double base = heightOf(0);
        const double end = std::isfinite(bar.value) ? heightOf(bar.value) : base;
        const QRectF body(middle - halfWidth, std::min(base, end), 2 * halfWidth,
                          std::max(std::abs(end - base), 1.0));
        painter.fillRect(body, layout.theme.color(bar.ink));
        painter.setPen(layout.theme.color(Ink::Role::Text));
        TextLine(bar.label, labelFont, slot - 2)
            .draw(painter, {middle, plot.bottom() + 0.35 * layout.em}, Qt::AlignTop);
        TextLine number(typesetNumber(bar.value, 3) + unit, labelFont);
        if (number.width() > slot)
            number = TextLine(typesetNumber(bar.value, 1) + unit, labelFont);
        if (number.width() <= slot + layout.em / 2)
            number.draw(painter, {middle, std::max(body.top() - 1, plot.top() + 0.6 * number.height())},
                        Qt::AlignBottom);
    }
}

std::vector<const Bar*> shownBars(const Chart& chart) {
    std::vector<const Bar*> bars;
    for (const Bar& bar : chart.bars)
        if (!chart.barsLieLevel || bar.visibility == Visibility::Shown)
            bars.push_back(&bar);
    return bars;
}

double levelRowHeight(std::size_t count, const ChartLayout& layout) {
    return std::min(layout.plot.height() / static_cast<double>(count), 3.6 * layout.em);
}

/// Parts lie end to end from zero: the positive ones to the right, and the negative ones to the left.
void paintLevelBody(QPainter& painter, const Bar& bar, const QRectF& track, const ChartLayout& layout) {
    const Theme& theme = layout.theme;
    const Scale scale(layout.view.y, track.left(), track.right());
    const auto placeOf = [&](double value) {
        return std::clamp(scale.pixel(std::isnan(value) ? 0 : value), track.left(), track.right());
    };
    painter.fillRect(track, theme.tint({Ink::Role::Grid}, 0.55));
    std::vector<Bar::Part> parts = bar.parts;
    if (parts.empty())
        parts.push_back({{}, bar.value, bar.ink});
    // A bar that is too long fills the track, and its parts keep their shares.
    const double shrink =
        bar.value > layout.view.y.max && layout.view.y.max > 0 ? layout.view.y.max / bar.value : 1;
    Range reached{0, 0};
    for (const Bar::Part& part : parts) {
        double& end = part.value < 0 ? reached.min : reached.max;
        const double from = placeOf(end);
        end += shrink * part.value;
        const QRectF body(QPointF(from, track.top()), QPointF(placeOf(end), track.bottom()));
        painter.fillRect(body.normalized(), theme.color(part.ink));
    }
    if (shrink < 1) {
        const double slant = track.height() / 3;
        painter.setPen(QPen(theme.color(Ink::Role::Paper), 2 * theme.lineScale));
        for (const double x : {track.right() - 0.7 * layout.em, track.right() - 1.1 * layout.em})
            painter.drawLine(QLineF(x - slant, track.bottom() + 1, x + slant, track.top() - 1));
    }
    if (bar.expected && std::isfinite(*bar.expected))
        painter.fillRect(QRectF(placeOf(*bar.expected) - 0.75, track.top() - 1.5, 1.5, track.height() + 3),
                         theme.color(Ink::Role::Text));
}

void paintLevelBars(QPainter& painter, const std::vector<const Bar*>& bars, const ChartLayout& layout) {
    const QRectF& plot = layout.plot;
    const double rowHeight = levelRowHeight(bars.size(), layout);
    const double textHeight = std::min(1.25 * layout.em, 0.68 * rowHeight);
    const QFont font = scaledFont(layout.theme.font, std::clamp(textHeight / (1.25 * layout.em), 0.7, 0.92));
    const RichText unit = layout.yAxis.unit.empty() ? RichText() : " " + RichText::unit(layout.yAxis.unit);
    double top = plot.top();
    for (const Bar* bar : bars) {
        const TextLine number(typesetNumber(bar->value, std::abs(bar->value) < 1e99 ? 3 : 1) + unit, font);
        painter.setPen(layout.theme.color(Ink::Role::Text));
        number.draw(painter, {plot.right(), top + textHeight / 2}, Qt::AlignRight);
        painter.setPen(layout.theme.color(bar->labelInk));
        TextLine(bar->label, font, std::max(0.0, plot.width() - number.width() - 0.3 * layout.em))
            .draw(painter, {plot.left(), top + textHeight / 2}, Qt::AlignLeft);
        const double thickness = std::min(0.68 * (rowHeight - textHeight), 0.9 * layout.em);
        paintLevelBody(painter, *bar, {plot.left(), top + textHeight, plot.width(), thickness}, layout);
        top += rowHeight;
    }
}

} // namespace

void paintBars(QPainter& painter, const Chart& chart, const ChartLayout& layout) {
    const std::vector<const Bar*> bars = shownBars(chart);
    if (bars.empty())
        return;
    if (chart.barsLieLevel)
        paintLevelBars(painter, bars, layout);
    else
        paintUprightBars(painter, chart.bars, layout);
}

const Bar* barAt(QPointF pixel, const Chart& chart, const ChartLayout& layout) {
    const std::vector<const Bar*> bars = shownBars(chart);
    const double place = chart.barsLieLevel
                             ? (pixel.y() - layout.plot.top()) / levelRowHeight(bars.size(), layout)
                             : layout.valueOf(pixel).x();
    return place >= 0 && place < static_cast<double>(bars.size()) ? bars[static_cast<std::size_t>(place)]
                                                                  : nullptr;
}

} // namespace oscilla::ui
