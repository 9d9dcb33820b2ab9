#include "ui/charts/chart_painter.h"

#include "ui/charts/axes_painter.h"
#include "ui/charts/bar_painter.h"
#include "ui/charts/cursor_reading.h"
#include "ui/charts/field_painter.h"
#include "ui/charts/mark_painter.h"
#include "ui/charts/series_painter.h"
#include "ui/charts/view_fit.h"

#include <QPainter>

#include <cstring>

namespace oscilla::ui {
namespace {

/// An axis's title in the largest type that fits, so that its unit is the last thing to be cut.
TextLine fittedAxisTitle(const RichText& title, const ChartLayout& layout, double room) {
    for (const double scale : {0.92, 0.85})
        if (TextLine line(title, scaledFont(layout.theme.font, scale)); line.width() <= room)
            return line;
    return {title, scaledFont(layout.theme.font, 0.77), room};
}

void paintUprightTitle(QPainter& painter, const RichText& title, double x, const ChartLayout& layout) {
    const double lowest = layout.area.bottom() - 2;
    const double highest = layout.plot.top() - 0.5 * layout.em;
    const TextLine line = fittedAxisTitle(title, layout, lowest - highest);
    painter.save();
    painter.translate(x, std::max(layout.plot.center().y(), highest + line.width() / 2));
    painter.rotate(-90);
    line.draw(painter, {});
    painter.restore();
}

void paintAxisTitles(QPainter& painter, const ChartLayout& layout) {
    const double em = layout.em;
    painter.setPen(layout.theme.color(Ink::Role::Text));
    fittedAxisTitle(layout.xTicks.title, layout, layout.plot.width() + 2 * em)
        .draw(painter, {layout.plot.center().x(), layout.plot.bottom() + 2.2 * em});
    paintUprightTitle(painter, layout.yTicks.title, layout.area.left() + 1.15 * em, layout);
    if (!layout.colorBar.isNull())
        paintUprightTitle(painter, layout.colorTicks.title, layout.area.right() - 1.2 * em, layout);
    else if (layout.secondAxis)
        paintUprightTitle(painter, layout.secondTicks.title, layout.area.right() - 1.2 * em, layout);
}

void paintNotice(QPainter& painter, const RichText& notice, const ChartLayout& layout) {
    QRectF room = layout.area.adjusted(1.5 * layout.em, 0, -1.5 * layout.em, 0);
    room.setTop(layout.plot.top());
    std::vector<TextLine> lines =
        wrappedLines(notice, layout.theme.font, std::min(room.width(), 34 * layout.em));
    const double lineHeight = 1.4 * layout.em;
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(std::max(1.0, room.height() / lineHeight))));
    painter.setPen(layout.theme.color(Ink::Role::Muted));
    QPointF at = room.center() - QPointF(0, lineHeight * (static_cast<double>(lines.size()) - 1) / 2);
    for (const TextLine& line : lines) {
        line.draw(painter, at);
        at.ry() += lineHeight;
    }
}

/// Above each strip: its name in its colour, then the verdict, and the detail in small print.
void paintStripLabels(QPainter& painter, const Chart& chart, const ChartLayout& layout) {
    QFont verdictFont = scaledFont(layout.theme.font, 0.92);
    verdictFont.setWeight(QFont::DemiBold);
    for (const ChartLayout::Pane& pane : layout.panes) {
        if (pane.strip >= chart.strips.size())
            continue;
        const Strip& strip = chart.strips[pane.strip];
        QPointF at(pane.labelBox.left(), pane.labelBox.center().y());
        const auto write = [&](const TextLine& words, Ink ink) {
            if (at.x() + words.width() > layout.area.right())
                return;
            painter.setPen(layout.theme.color(ink));
            words.draw(painter, at, Qt::AlignLeft);
            at.rx() += words.width() + (words.width() > 0 ? 0.5 * layout.em : 0);
        };
        write(pane.label, strip.ink);
        write({strip.verdict, verdictFont}, {Ink::Role::Text});
        write({strip.detail, layout.smallFont}, {Ink::Role::Muted});
    }
}

/// The chart's marks, and at the head of each curve the reading that no legend of its own shows.
std::vector<Mark> marksWithReadings(const Chart& chart, const ChartLayout& layout) {
    std::vector<Mark> marks = chart.marks;
    const double top = valueAt(layout.yAxis, layout.view.y.max);
    for (const Series& series : chart.series) {
        const std::size_t count = std::min(series.x.size(), series.y.size());
        if (series.reading.isEmpty() || !series.isShown() || count == 0 || !series.headDot ||
            series.onSecondAxis || layout.legend.showsReadingOf(series))
            continue;
        // A curve that has left by the top is labelled where it left.
        std::size_t last = count - 1;
        while (last > 0 && series.y[last] > top)
            --last;
        const bool hasLeft = last + 1 < count;
        marks.push_back({series.x[last], std::min(series.y[last], top),
                         hasLeft ? "now " + series.reading : series.reading, series.ink});
    }
    // The highest is placed first, so that close readings keep the order of their curves.
    std::ranges::stable_sort(marks.begin() + std::ssize(chart.marks), marks.end(), std::greater(),
                             [](const Mark& mark) { return std::isnan(*mark.y) ? -HUGE_VAL : *mark.y; });
    return marks;
}

/// By their bytes, since a NaN equals nothing.
bool haveSameBits(const std::vector<double>& a, const std::vector<double>& b) {
    return a.size() == b.size() &&
           (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(double)) == 0);
}

bool haveSameStills(const Chart& a, const Chart& b) {
    const auto stillsOf = [](const Chart& chart) {
        std::vector<const Series*> stills;
        for (const Series& series : chart.series)
            if (series.isStill && series.isShown())
                stills.push_back(&series);
        return stills;
    };
    return std::ranges::equal(stillsOf(a), stillsOf(b), [](const Series* p, const Series* q) {
        return swatchOf(*p) == swatchOf(*q) && haveSameBits(p->x, q->x) && haveSameBits(p->y, q->y);
    });
}

} // namespace

void paintBackdrop(QPainter& painter, const Chart& chart, const ChartLayout& layout) {
    const Theme& theme = layout.theme;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.color(Ink::Role::Text));
    for (QPointF corner = layout.titleCorner; const TextLine& line : layout.title) {
        line.draw(painter, corner, Qt::AlignLeft | Qt::AlignTop);
        corner.ry() += line.height();
    }
    painter.setPen(theme.color(Ink::Role::Muted));
    layout.remark.draw(
        painter, layout.titleCorner + QPointF(layout.title[0].width() + 0.6 * layout.em, 0.15 * layout.em),
        Qt::AlignLeft | Qt::AlignTop);
    if (!chart.notice.isEmpty())
        return paintNotice(painter, chart.notice, layout);

    layout.legend.paintNames(painter, theme);
    if (chart.barsLieLevel)
        return;
    if (!chart.hidesAxes) {
        paintAxes(painter, layout);
        paintAxisTitles(painter, layout);
    }
    for (const Field& field : chart.fields)
        if (!field.isHidden)
            paintField(painter, field, layout);
    if (const Field* field = colouredField(chart))
        paintColorBar(painter, *field, layout);
    paintArrows(painter, chart.arrows, layout);
    for (const Series& series : chart.series)
        if (series.isStill && series.isShown())
            paintSeries(painter, series, layout);
}

void paintContent(QPainter& painter, const Chart& chart, const ChartLayout& layout) {
    if (!chart.notice.isEmpty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const auto depthOf = [](const Series& series) {
        return series.isReference                                                           ? 0
               : series.faint || (series.weight < 1 && series.style == Series::Style::Line) ? 1
                                                                                            : 2;
    };
    for (const int depth : {0, 1, 2})
        for (const Series& series : chart.series)
            if (series.isShown() && !series.isStill && depthOf(series) == depth)
                paintSeries(painter, series, layout);
    paintBars(painter, chart, layout);
    paintMarks(painter, marksWithReadings(chart, layout), chart.series, layout);
    if (layout.hasStrips)
        paintStripLabels(painter, chart, layout);
    layout.legend.paintReadings(painter, chart, layout.theme);
    if (!chart.warning.isEmpty())
        paintNoteBox(painter, {{chart.warning, {Ink::Role::Warning}}}, layout);
    if (chart.cursors)
        paintCursors(painter, *chart.cursors, chart, layout);
}

bool haveSameBackdrop(const Chart& a, const Chart& b) {
    const auto lookAlike = [](const Axis& p, const Axis& q) {
        return p.label == q.label && p.unit == q.unit && p.logarithmic == q.logarithmic && p.floor == q.floor;
    };
    const auto isSameStrip = [](const Strip& p, const Strip& q) {
        return p.label == q.label && p.isHidden == q.isHidden;
    };
    return std::ranges::equal(a.strips, b.strips, isSameStrip) && a.barsLieLevel == b.barsLieLevel &&
           a.secondY.has_value() == b.secondY.has_value() &&
           (!a.secondY || lookAlike(*a.secondY, *b.secondY)) && a.title == b.title && a.remark == b.remark &&
           a.notice == b.notice && lookAlike(a.x, b.x) && lookAlike(a.y, b.y) &&
           a.equalScales == b.equalScales && a.bars.size() == b.bars.size() && a.arrows == b.arrows &&
           a.fields == b.fields && a.hidesAxes == b.hidesAxes && haveSameStills(a, b) &&
           legendEntries(a) == legendEntries(b);
}

void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme) {
    const ChartLayout layout(chart, fittedView(chart), area, theme);
    paintBackdrop(painter, chart, layout);
    paintContent(painter, chart, layout);
}

} // namespace oscilla::ui
