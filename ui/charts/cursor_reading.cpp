#include "ui/charts/cursor_reading.h"

#include "ui/charts/cursor_curve.h"
#include "ui/charts/mark_painter.h"
#include "ui/charts/readout.h"
#include "ui/charts/stroke.h"
#include "ui/options/frequency_unit.h"

#include <QPainter>

namespace oscilla::ui {
namespace {

constexpr Ink plainInk{Ink::Role::Text};

RichText numbered(const RichText& name, int number) {
    return name + RichText(RichText::Run{QString::number(number), RichText::Run::Level::Below});
}

/// Of an axis that is labelled in words, the letter stands in.
RichText symbolOf(const Axis& axis, const char* letter) {
    return axis.label.isEmpty() || axis.label.plain().size() > 3 ? RichText::symbol(letter) : axis.label;
}

void addDecay(CursorReading& reading, const Decay& decay, double interval, const PlotMapping& mapping) {
    const FrequencyUnit unit = FrequencyUnit::chosen();
    reading.lines.emplace_back(statement("Δ" + RichText::symbol("t"), interval, "s", 4) + ", " +
                                   typesetNumber(decay.cycles, 6) +
                                   (decay.cycles == 1 ? " cycle" : " cycles"),
                               plainInk);
    reading.lines.emplace_back(
        statement(RichText::symbol(unit.variable()), unit.fromOmega(decay.omega), unit.name(), 4), plainInk);
    if (!decay.damping)
        return;
    const RichText amplitude = RichText::symbol("A");
    // Below this the peaks' own precision decides the sign.
    const double zeta = std::abs(decay.damping->ratio) < 1e-6 ? 0 : decay.damping->ratio;
    reading.lines.emplace_back(statement(numbered(amplitude, 1) + "/" + numbered(amplitude, 2),
                                         decay.damping->amplitudeRatio, "", 4) +
                                   ", " + statement(RichText::symbol("zeta"), zeta, "", 3),
                               plainInk);
    if (!decay.isOneMode)
        reading.lines.emplace_back("Not one damped sine: a rough guide", Ink{Ink::Role::Warning});
    reading.centre = mapping.pixelOf({0, decay.damping->centre}).y();
}

void addDifferences(CursorReading& reading, const std::array<QPointF, 2>& at, const PlotMapping& mapping) {
    const Axis& xAxis = mapping.xAxis;
    const RichText x = symbolOf(xAxis, "x");
    const RichText y = symbolOf(mapping.yAxis, "y");
    if (!isAlongTime(xAxis))
        reading.lines.emplace_back(statement(numbered(x, 1), at[0].x(), "", 4) + ", " +
                                       statement(numbered(x, 2), at[1].x(), xAxis.unit, 4),
                                   plainInk);
    reading.lines.emplace_back(statement("Δ" + x, at[1].x() - at[0].x(), xAxis.unit, 4), plainInk);
    reading.lines.emplace_back(statement("Δ" + y, at[1].y() - at[0].y(), mapping.yAxis.unit, 4) + ", ratio " +
                                   typesetNumber(at[0].y() / at[1].y(), 4),
                               plainInk);
}

} // namespace

QString CursorReading::plain() const {
    QStringList texts;
    for (const auto& [text, ink] : lines)
        texts << text.plain();
    return texts.join('\n');
}

CursorReading readCursors(const Cursors& cursors, const Chart& chart, const ChartLayout& layout) {
    const std::optional<CursorCurve> curve = CursorCurve::of(cursors, chart, layout);
    const PlotMapping mapping = curve ? curve->mapping() : layout.mappingOf(layout.panes.front());
    CursorReading reading{.plot = mapping.plot};
    std::array<QPointF, 2> at;
    bool areOnPeaks = true;
    for (std::size_t k = 0; k < 2; ++k) {
        const auto [point, isPeak] =
            curve ? curve->standOf(cursors.pair[k]) : std::pair(cursors.pair[k].place, false);
        at[k] = point;
        reading.pixels[k] = mapping.pixelOf(point);
        areOnPeaks = areOnPeaks && isPeak;
    }
    if (curve && chart.series.size() > 1 && !cursors.curve.isEmpty())
        reading.lines.emplace_back(cursors.curve, cursors.ink);

    const bool isHistory =
        curve && curve->isFunction() && isAlongTime(layout.xAxis) && !mapping.yAxis.logarithmic;
    const std::optional<Decay> decay =
        isHistory && areOnPeaks
            ? decayBetween(curve->series().x, curve->series().y, at[0].x(), at[1].x(), curve->prominence())
            : std::nullopt;
    if (decay)
        addDecay(reading, *decay, std::abs(at[1].x() - at[0].x()), mapping);
    else
        addDifferences(reading, at, mapping);
    if (isHistory && !decay && curve->peaks().size() > 1)
        reading.lines.emplace_back("Two peaks give frequency and damping", Ink{Ink::Role::Muted});
    return reading;
}

void paintCursors(QPainter& painter, const Cursors& cursors, const Chart& chart, const ChartLayout& layout,
                  std::optional<std::size_t> active, const RichText& hint) {
    CursorReading reading = readCursors(cursors, chart, layout);
    const Theme& theme = layout.theme;
    const QRectF& plot = reading.plot;
    const QColor color = theme.color(Ink::Role::Text);
    if (reading.centre) {
        PolylineBuilder level(plot, 0);
        for (const QPointF& pixel : reading.pixels)
            level.add({pixel.x(), *reading.centre});
        drawLines(painter, level.take(), {color, theme.lineScale, {4, 3}});
    }
    QRectF taken;
    for (std::size_t k = 0; k < 2; ++k) {
        const QPointF at = reading.pixels[k];
        if (!layout.shows({at.x(), plot.top()}))
            continue;
        Polylines line;
        line.add({{at.x(), plot.top()}, {at.x(), plot.bottom()}});
        drawLines(painter, line, {color, (active == k ? 1.6 : 1) * theme.lineScale});
        const QPointF tag(at.x(), plot.bottom());
        drawDot(painter, tag, 1.1 * layout.em, active == k ? theme.color(Ink::Role::Accent) : color);
        painter.setPen(theme.color(Ink::Role::Paper));
        TextLine(QString::number(k + 1), scaledFont(theme.font, 0.77)).draw(painter, tag);
        const bool isInside = at.y() >= plot.top() && at.y() <= plot.bottom();
        if (isInside) {
            drawDot(painter, at, 9 * theme.lineScale, color);
            drawDot(painter, at, 5 * theme.lineScale, theme.color(Ink::Role::Paper));
        }
        const QPointF margin(layout.em, layout.em);
        const QPointF centre = isInside ? at : tag;
        taken |= QRectF(centre - margin, centre + margin);
    }
    if (!hint.isEmpty())
        reading.lines.emplace_back(hint, Ink{Ink::Role::Muted});
    paintNoteBox(painter, reading.lines, layout, layout.hasStrips ? plot : taken);
}

} // namespace oscilla::ui
