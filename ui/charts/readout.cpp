#include "ui/charts/readout.h"

#include "ui/charts/bar_painter.h"
#include "ui/charts/field_painter.h"
#include "ui/charts/series_painter.h"
#include "ui/charts/stroke.h"
#include "ui/charts/view_fit.h"

#include <QPainter>

namespace oscilla::ui {
namespace {

struct Sample {
    const Series* series = nullptr;
    QPointF value;
    QPointF pixel;
    double distance = HUGE_VAL;
};

Sample sampleOf(const Series& series, std::size_t index, QPointF pointer, const ChartLayout& layout) {
    const QPointF value(series.x[index], series.y[index]);
    const ChartLayout::Pane* pane = layout.paneOf(series, layout.paneAt(pointer));
    const QPointF pixel =
        pane ? layout.mappingOf(*pane, series.onSecondAxis).pixelOf(value) : QPointF(NAN, NAN);
    return {&series, value, pixel, std::sqrt(QPointF::dotProduct(pixel - pointer, pixel - pointer))};
}

Sample nearestSample(QPointF pointer, const Chart& chart, const ChartLayout& layout) {
    Sample nearest;
    for (const Series& series : chart.series)
        for (std::size_t i = 0; series.isShown() && i < std::min(series.x.size(), series.y.size()); ++i)
            if (const Sample sample = sampleOf(series, i, pointer, layout);
                sample.distance < nearest.distance && layout.shows(sample.pixel))
                nearest = sample;
    return nearest;
}

std::size_t indexNearest(const std::vector<double>& ascending, double value) {
    const auto above = std::lower_bound(ascending.begin(), ascending.end() - 1, value);
    const bool belowIsCloser = above != ascending.begin() && value - *(above - 1) < *above - value;
    return static_cast<std::size_t>(above - ascending.begin()) - belowIsCloser;
}

Readout readoutOfGraphs(QPointF pointer, const Chart& chart, const ChartLayout& layout) {
    const double x = layout.valueOf(pointer).x();
    std::vector<Sample> samples;
    for (const Series& series : chart.series)
        if (series.isShown() && isGraph(series) && !series.isCopy && series.y.size() == series.x.size() &&
            x >= series.x.front() && x <= series.x.back())
            if (const Sample sample = sampleOf(series, indexNearest(series.x, x), pointer, layout);
                !std::isnan(sample.distance))
                samples.push_back(sample);
    if (samples.empty())
        return {};

    // Those nearest the pointer, as many as fit, in the legend's order.
    std::sort(samples.begin(), samples.end(), [](auto& a, auto& b) { return a.distance < b.distance; });
    const Sample nearest = samples.front();
    const auto most =
        static_cast<std::size_t>(std::clamp(0.4 * layout.area.height() / (1.25 * layout.em) - 1, 1.0, 8.0));
    samples.resize(std::min(samples.size(), most));
    std::sort(samples.begin(), samples.end(), [](auto& a, auto& b) { return a.series < b.series; });

    Readout readout{{{statement(chart.x.label, nearest.value.x(), chart.x.unit)}}, nearest.pixel.x()};
    for (const auto& [series, value, pixel, distance] : samples) {
        const Axis& axis = series->onSecondAxis ? chart.secondY.value_or(chart.y) : chart.y;
        RichText text = statement(series->name.isEmpty() ? axis.label : series->name, value.y(), axis.unit);
        if (std::abs(pixel.x() - nearest.pixel.x()) > 2)
            text = text + " at " + typesetNumber(value.x(), 6);
        const QRectF& own = layout.paneOf(*series, layout.paneAt(pointer))->plot;
        const bool isInPane = pixel.y() >= own.top() && pixel.y() <= own.bottom();
        readout.lines.push_back({text, swatchOf(*series), isInPane ? std::optional(pixel) : std::nullopt});
    }
    return readout;
}

Readout readoutOfPoint(QPointF value, const Chart& chart) {
    return {{{statement(chart.x.label, value.x(), chart.x.unit)},
             {statement(chart.y.label, value.y(), chart.y.unit)}}};
}

Readout readoutOfCell(QPointF value, const Field& field, const Chart& chart) {
    const std::size_t column = indexNearest(field.x, value.x());
    const std::size_t row = indexNearest(field.y, value.y());
    const double cell = field.values[row * field.x.size() + column];
    Readout readout = readoutOfPoint({field.x[column], field.y[row]}, chart);
    readout.lines.push_back(
        {std::isinf(cell) ? "blown up" : statement(field.value.label, cell, field.value.unit)});
    return readout;
}

} // namespace

RichText statement(const RichText& name, double value, const std::string& unit, int digits) {
    const RichText number =
        typesetNumber(value, digits) + (unit.empty() ? RichText() : " " + RichText::unit(unit));
    return name.isEmpty() ? number : name + (name.plain().contains('=') ? ": " : " = ") + number;
}

QString Readout::plain() const {
    QStringList texts;
    for (const Line& line : lines)
        texts << line.text.plain();
    return texts.join('\n');
}

Readout readoutAt(QPointF pointer, const Chart& chart, const ChartLayout& layout) {
    if (!layout.shows(pointer) || !chart.notice.isEmpty() || chart.hidesAxes)
        return {};
    const QPointF value = layout.valueOf(pointer);
    if (!chart.bars.empty()) {
        const Bar* bar = barAt(pointer, chart, layout);
        if (!bar)
            return {};
        Readout readout{{{statement(bar->label, bar->value, chart.y.unit), Swatch{bar->ink}}}};
        if (bar->expected)
            readout.lines.push_back({statement("Without error", *bar->expected, chart.y.unit)});
        return readout;
    }
    const Sample nearest = nearestSample(pointer, chart, layout);
    const bool isOnSample = nearest.distance < 1.2 * layout.em;
    const Field* field = colouredField(chart);
    if (field && !isOnSample && !field->values.empty() &&
        field->values.size() == field->x.size() * field->y.size())
        return readoutOfCell(value, *field, chart);
    if (!chart.equalScales && (!isOnSample || isGraph(*nearest.series)))
        if (Readout readout = readoutOfGraphs(pointer, chart, layout); !readout.lines.empty())
            return readout;
    if (!isOnSample)
        return readoutOfPoint(value, chart);
    Readout readout = readoutOfPoint(nearest.value, chart);
    if (!nearest.series->name.isEmpty())
        readout.lines.insert(readout.lines.begin(), {nearest.series->name});
    readout.lines.front().swatch = swatchOf(*nearest.series);
    readout.lines.front().pixel = nearest.pixel;
    return readout;
}

void paintReadout(QPainter& painter, const Readout& readout, QPointF pointer, const ChartLayout& layout) {
    if (readout.lines.empty())
        return;
    const Theme& theme = layout.theme;
    const double em = layout.em;
    painter.setRenderHint(QPainter::Antialiasing);
    if (readout.cursorX && layout.shows({*readout.cursorX, layout.plot.top()})) {
        painter.setPen(theme.tint({Ink::Role::Muted}, 0.7));
        painter.drawLine(QLineF(*readout.cursorX, layout.plot.top(), *readout.cursorX, layout.plot.bottom()));
    }
    const auto indentOf = [em](const Readout::Line& line) { return line.swatch ? 1.7 * em : 0; };
    std::vector<TextLine> texts;
    double width = 0;
    for (const Readout::Line& line : readout.lines) {
        texts.emplace_back(line.text, layout.smallFont, layout.area.width() - 3.2 * em);
        width = std::max(width, indentOf(line) + texts.back().width());
        if (line.pixel && layout.shows(*line.pixel)) {
            drawDot(painter, *line.pixel, 10 * theme.lineScale, theme.color(Ink::Role::Paper));
            drawDot(painter, *line.pixel, 7 * theme.lineScale, theme.color(line.swatch->ink));
        }
    }
    const double rowHeight = 1.25 * em;
    QRectF box(pointer + QPointF(em, em),
               QSizeF(width + em, rowHeight * static_cast<double>(texts.size()) + 0.6 * em));
    if (box.right() > layout.area.right() - 2)
        box.moveLeft(std::max(pointer.x() - em - box.width(), layout.area.left() + 2));
    if (box.bottom() > layout.area.bottom() - 2)
        box.moveTop(std::max(pointer.y() - em - box.height(), layout.area.top() + 2));
    box.moveTopLeft(QPointF(box.topLeft().toPoint()) + QPointF(0.5, 0.5));

    QColor paper = theme.color(Ink::Role::Paper);
    paper.setAlphaF(0.94f);
    painter.setPen(theme.tint({Ink::Role::Muted}, 0.4));
    painter.setBrush(paper);
    painter.drawRoundedRect(box, 4, 4);
    QRectF row(box.left() + 0.5 * em, box.top() + 0.3 * em, 1.3 * em, rowHeight);
    for (std::size_t i = 0; i < texts.size(); ++i, row.translate(0, rowHeight)) {
        if (readout.lines[i].swatch)
            paintSwatch(painter, *readout.lines[i].swatch, row, theme);
        painter.setPen(theme.color(Ink::Role::Text));
        texts[i].draw(painter, {row.left() + indentOf(readout.lines[i]), row.center().y()}, Qt::AlignLeft);
    }
}

} // namespace oscilla::ui
