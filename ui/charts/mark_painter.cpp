#include "ui/charts/mark_painter.h"

#include "ui/charts/stroke.h"

#include <QPainter>

namespace oscilla::ui {
namespace {

/// Draws the line or dot, and returns the corners at which its label's top left might go.
std::vector<QPointF> paintMarkShape(QPainter& painter, const Mark& mark, QSizeF label,
                                    const ChartLayout& layout) {
    const QRectF& plot = layout.plot;
    const Theme& theme = layout.theme;
    const QPointF exact = layout.pixelOf({mark.x.value_or(1), mark.y.value_or(1)});
    const QPointF at(mark.x ? exact.x() : plot.left(), mark.y ? exact.y() : plot.top());
    if (!layout.shows(at) || (!mark.x && !mark.y))
        return {};
    const double gap = 0.35 * layout.em;
    const double before = at.x() - gap - label.width();
    std::vector<QPointF> places;
    if (mark.isBare)
        return {at - QPointF(label.width(), label.height()) / 2};
    if (mark.x && mark.y) {
        drawDot(painter, at, 8.5 * theme.lineScale, theme.color(Ink::Role::Paper));
        drawDot(painter, at, 6.5 * theme.lineScale, theme.color(mark.ink));
        for (const double y : {at.y() - label.height() - 1, at.y() + 1, at.y() - label.height() / 2})
            places.insert(places.end(), {{at.x() + gap, y}, {before, y}});
        // Among close marks a label is centred on its dot, a row or two away.
        for (const double x : {at.x() - label.width() / 2, before})
            for (const int row : {-1, 0, -2, 1, 2})
                places.emplace_back(x, at.y() + (row < 0 ? -gap : gap) + row * (label.height() + 1));
        return places;
    }
    Polylines line;
    line.add({at, mark.x ? QPointF(at.x(), plot.bottom()) : QPointF(plot.right(), at.y())});
    drawLines(painter, line, {theme.tint(mark.ink, 0.8), theme.lineScale, {4, 3}});
    for (int step = 0; step < 6; ++step) {
        const double y = plot.top() + 1 + step * (label.height() + 1);
        const double x = plot.right() - (step + 1) * (label.width() + gap);
        if (mark.x)
            places.insert(places.end(), {{at.x() + gap, y},
                                         {before, y},
                                         {std::min(at.x() + gap, plot.right() - label.width() - 1), y}});
        else
            places.insert(places.end(), {{x, at.y() - label.height() - 1}, {x, at.y() + 1}});
    }
    return places;
}

/// The lines of the series that are not thin guides, in pixels, as points a few pixels apart.
std::vector<QPointF> inkOfLines(const std::vector<Series>& all, const ChartLayout& layout) {
    constexpr double spacing = 4;
    std::vector<QPointF> points;
    for (const Series& series : all) {
        if (!series.isShown() || series.isStill || series.faint || series.weight < 0.5 ||
            series.onSecondAxis || series.strip)
            continue;
        const bool isLine = series.style == Series::Style::Line || series.style == Series::Style::Patch;
        std::optional<QPointF> last;
        for (std::size_t i = 0; i < std::min(series.x.size(), series.y.size()); ++i) {
            const QPointF pixel = layout.pixelOf({series.x[i], series.y[i]});
            if (!layout.shows(pixel)) {
                last.reset();
                continue;
            }
            const int steps = last && isLine ? static_cast<int>(QLineF(*last, pixel).length() / spacing) : 1;
            for (int step = 0; step < steps; ++step)
                points.push_back(pixel + (last.value_or(pixel) - pixel) * step / steps);
            if (steps > 0)
                last = pixel;
        }
    }
    return points;
}

void sortByHiddenInk(std::vector<QPointF>& corners, QSizeF size, const std::vector<QPointF>& ink) {
    QRectF reach;
    for (const QPointF& corner : corners)
        reach |= QRectF(corner, size);
    std::vector<QPointF> nearby;
    std::ranges::copy_if(ink, std::back_inserter(nearby),
                         [&](QPointF point) { return reach.contains(point); });
    std::vector<std::pair<std::ptrdiff_t, QPointF>> ranked;
    for (const QPointF& corner : corners) {
        const QRectF box(corner, size);
        ranked.emplace_back(std::ranges::count_if(nearby, [&](QPointF point) { return box.contains(point); }),
                            corner);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& place) { return place.first; });
    std::ranges::transform(ranked, corners.begin(), [](const auto& place) { return place.second; });
}

/// A label at the moving end of a curve would hop about if it gave way to the curves.
bool givesWay(const Mark& mark, const std::vector<Series>& all) {
    const auto endsAtMark = [&](const Series& series) {
        return series.headDot && !series.x.empty() && series.x.back() == mark.x;
    };
    return mark.x && mark.y && !mark.isBare && !mark.label.isEmpty() && std::ranges::none_of(all, endsAtMark);
}

} // namespace

void paintMarks(QPainter& painter, const std::vector<Mark>& marks, const std::vector<Series>& series,
                const ChartLayout& layout) {
    QColor backing = layout.theme.color(Ink::Role::Paper);
    backing.setAlphaF(0.8f);
    // Every shape comes first, so that no line crosses a label and no label hides a dot.
    std::vector<QRectF> taken;
    std::vector<std::pair<TextLine, std::vector<QPointF>>> labels;
    for (const Mark& mark : marks) {
        TextLine label(mark.label, layout.smallFont, layout.plot.width() - 4);
        std::vector<QPointF> places = paintMarkShape(painter, mark, {label.width(), label.height()}, layout);
        if (mark.x && mark.y && !mark.isBare && !places.empty())
            taken.emplace_back(layout.pixelOf({*mark.x, *mark.y}) - QPointF(2, 2), QSizeF(4, 4));
        labels.emplace_back(std::move(label), std::move(places));
    }
    std::optional<std::vector<QPointF>> ink;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const Mark& mark = marks[i];
        auto& [label, places] = labels[i];
        const QSizeF size(label.width(), label.height());
        if (!places.empty() && givesWay(mark, series)) {
            if (!ink)
                ink = inkOfLines(series, layout);
            sortByHiddenInk(places, size, *ink);
        }
        for (const QPointF& corner : places) {
            const QRectF box(corner, size);
            const auto overlaps = [&](const QRectF& other) { return other.intersects(box); };
            if (!layout.plot.adjusted(0, -0.6 * layout.em, 0, 0).contains(box) ||
                std::any_of(taken.begin(), taken.end(), overlaps))
                continue;
            taken.push_back(box);
            painter.fillRect(box.adjusted(-1, 1, 1, 0), backing);
            painter.setPen(layout.theme.color(mark.ink));
            label.draw(painter, box.center());
            break;
        }
    }
}

void paintNoteBox(QPainter& painter, const std::vector<std::pair<RichText, Ink>>& paragraphs,
                  const ChartLayout& layout, const QRectF& keepClear) {
    const double em = layout.em;
    std::vector<std::pair<TextLine, Ink>> lines;
    double width = 0;
    for (const auto& [text, ink] : paragraphs)
        for (TextLine& line : wrappedLines(text, layout.smallFont,
                                           std::clamp(layout.plot.width() - 1.5 * em, 8 * em, 30 * em))) {
            width = std::max(width, line.width());
            lines.emplace_back(std::move(line), ink);
        }
    const double rowHeight = 1.15 * em;
    const QSizeF size(width + 0.9 * em, rowHeight * static_cast<double>(lines.size()) + 0.5 * em);
    const QRectF room = layout.plot.adjusted(3, 3, -3, -0.7 * em);
    std::vector<QRectF> boxes;
    for (const double top : {room.top(), room.bottom() - size.height()})
        for (const double left : {room.right() - size.width(), room.left()})
            boxes.emplace_back(QPointF(std::max(left, layout.area.left()), std::max(top, layout.area.top())),
                               size);
    const QRectF box = std::ranges::min(boxes, {}, [&](const QRectF& candidate) {
        const QRectF hidden = candidate & keepClear;
        return hidden.width() * hidden.height();
    });
    QColor paper = layout.theme.color(Ink::Role::Paper);
    paper.setAlphaF(0.94f);
    painter.setPen(layout.theme.tint({Ink::Role::Muted}, 0.4));
    painter.setBrush(paper);
    painter.drawRoundedRect(box, 4, 4);
    QPointF at = box.topLeft() + QPointF(0.45 * em, 0.25 * em + rowHeight / 2);
    for (const auto& [line, ink] : lines) {
        painter.setPen(layout.theme.color(ink));
        line.draw(painter, at, Qt::AlignLeft);
        at.ry() += rowHeight;
    }
}

void paintArrows(QPainter& painter, const std::vector<Arrow>& arrows, const ChartLayout& layout) {
    std::vector<std::pair<QPointF, QPointF>> shown;
    for (const Arrow& arrow : arrows) {
        const QPointF at = layout.pixelOf(arrow.at);
        const QPointF heading(arrow.direction.x() / spanOf(layout.view.x) * layout.plot.width(),
                              -arrow.direction.y() / spanOf(layout.view.y) * layout.plot.height());
        const double length = std::hypot(heading.x(), heading.y());
        if (layout.shows(at) && length > 1e-300 && std::isfinite(length))
            shown.emplace_back(at, QPointF(heading.x() / length, heading.y() / length));
    }
    const double spacing =
        std::min(layout.plot.width(), layout.plot.height()) / std::sqrt(shown.size() + 1.0);
    const double half = std::clamp(0.38 * spacing, 2.5, 0.6 * layout.em);
    const QRectF inner = layout.plot.adjusted(half, half, -half, -half);
    Polylines lines;
    for (const auto& [at, heading] : shown) {
        if (!inner.contains(at))
            continue;
        const QPointF tip = at + half * heading;
        const QPointF back = tip - 0.6 * half * heading;
        const QPointF side = 0.33 * half * QPointF(-heading.y(), heading.x());
        lines.add({at - half * heading, tip});
        lines.add({back + side, tip, back - side});
    }
    drawLines(painter, lines, {layout.theme.tint({Ink::Role::Muted}, 0.6), 1.1 * layout.theme.lineScale});
}

} // namespace oscilla::ui
