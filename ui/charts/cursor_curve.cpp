#include "ui/charts/cursor_curve.h"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace oscilla::ui {
namespace {

bool canCarryCursors(const Series& series, const ChartLayout& layout) {
    return series.isShown() && series.x.size() > 1 && series.y.size() == series.x.size() &&
           layout.paneOf(series, layout.panes.front());
}

bool carries(const Series& series, const Cursors& cursors) {
    return series.name == cursors.curve && series.ink == cursors.ink && series.dash == cursors.dash;
}

void putOn(Cursors& cursors, const Series& series) {
    cursors.curve = series.name;
    cursors.ink = series.ink;
    cursors.dash = series.dash;
}

/// The present run's curves first, and those that have run away last.
std::vector<const Series*> curvesForCursors(const Chart& chart, const ChartLayout& layout) {
    std::vector<const Series*> curves;
    for (const Series& series : chart.series)
        if (canCarryCursors(series, layout))
            curves.push_back(&series);
    std::ranges::stable_sort(curves, {},
                             [](const Series* s) { return s->runsAway ? 2 : s->faint || s->isReference; });
    return curves;
}

/// Smaller wiggles are no peaks. A curve that has decayed far below the scale still has its own.
double leastProminence(const Series& series, const Range& shown) {
    const auto [least, most] = std::ranges::minmax(series.y);
    return 1e-4 * std::min(spanOf(shown), most - least);
}

double pixelsBetween(QPointF a, QPointF b) {
    const double length = std::hypot(a.x() - b.x(), a.y() - b.y());
    return std::isnan(length) ? HUGE_VAL : length;
}

} // namespace

bool isAlongTime(const Axis& axis) {
    return axis.unit == "s" && axis.label == RichText::symbol("t");
}

std::optional<CursorCurve> CursorCurve::of(const Cursors& cursors, const Chart& chart,
                                           const ChartLayout& layout) {
    for (const Series& series : chart.series)
        if (canCarryCursors(series, layout) && carries(series, cursors))
            return CursorCurve(series, layout);
    return std::nullopt;
}

CursorCurve::CursorCurve(const Series& series, const ChartLayout& layout)
    : series_(series),
      mapping_(layout.mappingOf(*layout.paneOf(series, layout.panes.front()), series.onSecondAxis)),
      reach_(2 * layout.em), isFunction_(std::ranges::is_sorted(series.x)),
      prominence_(mapping_.yAxis.logarithmic
                      ? 0
                      : leastProminence(series, series.onSecondAxis ? layout.view.secondY : layout.view.y)),
      peaks_(extremaOf(series.x, series.y, prominence_)) {}

QPointF CursorCurve::pointOf(const Extremum& peak) const {
    return isFunction_ ? QPointF(peak.time, peak.value)
                       : QPointF(series_.x[peak.index], series_.y[peak.index]);
}

/// Between two points of data, in pixels. Along a function only x counts.
double CursorCurve::distance(QPointF a, QPointF b) const {
    if (isFunction_)
        return pixelsBetween(mapping_.pixelOf({a.x(), 1}), mapping_.pixelOf({b.x(), 1}));
    return pixelsBetween(mapping_.pixelOf(a), mapping_.pixelOf(b));
}

std::size_t CursorCurve::sampleNear(QPointF place) const {
    std::size_t nearest = 0;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < series_.x.size(); ++i)
        if (const double away = distance({series_.x[i], series_.y[i]}, place); away < least)
            std::tie(nearest, least) = std::pair(i, away);
    return nearest;
}

std::pair<QPointF, bool> CursorCurve::standOf(const Cursors::Cursor& cursor) const {
    const auto awayOf = [&](const Extremum& peak) { return distance(pointOf(peak), cursor.place); };
    if (cursor.snaps && !peaks_.empty())
        return {pointOf(std::ranges::min(peaks_, {}, awayOf)), true};
    const std::size_t i = sampleNear(cursor.place);
    return {{series_.x[i], series_.y[i]}, false};
}

Cursors::Cursor CursorCurve::cursorNear(QPointF pixel, bool snaps) const {
    const QPointF place = mapping_.valueOf(pixel);
    std::optional<QPointF> best;
    for (const Extremum& peak : peaks_) {
        const QPointF point = pointOf(peak);
        const auto away = [&](QPointF to) { return pixelsBetween(mapping_.pixelOf(to), pixel); };
        if (snaps && distance(point, place) < reach_ && (!best || away(point) < away(*best)))
            best = point;
    }
    return {best.value_or(place), best.has_value()};
}

Cursors::Cursor CursorCurve::stepped(const Cursors::Cursor& cursor, int steps) const {
    const QPointF here = standOf(cursor).first;
    const auto moved = [steps](std::ptrdiff_t from, std::ptrdiff_t stride, std::size_t count) {
        return static_cast<std::size_t>(
            std::clamp<std::ptrdiff_t>(from + steps * stride, 0, static_cast<std::ptrdiff_t>(count) - 1));
    };
    Cursors::Cursor next;
    if (peaks_.size() < 2) {
        const std::size_t i = moved(static_cast<std::ptrdiff_t>(sampleNear(here)),
                                    1 + std::ssize(series_.x) / 100, series_.x.size());
        next = {{series_.x[i], series_.y[i]}, false};
    } else {
        const auto peak = std::ranges::min_element(
            peaks_, {}, [&](const Extremum& candidate) { return distance(pointOf(candidate), here); });
        next = {pointOf(peaks_[moved(peak - peaks_.begin(), cursor.snaps, peaks_.size())])};
    }
    const double x = mapping_.pixelOf(next.place).x();
    return mapping_.shows({x, mapping_.plot.top()}) ? next : cursor;
}

Cursors CursorCurve::firstCursors() const {
    std::vector<QPointF> crests;
    for (const Extremum& peak : peaks_)
        if (peak.isCrest && mapping_.shows(mapping_.pixelOf(pointOf(peak))))
            crests.push_back(pointOf(peak));
    if (isAlongTime(mapping_.xAxis) && crests.size() > 2) {
        // Other modes often die out first, so the earliest stretch that is one mode is the best to measure.
        const std::size_t apart = std::min<std::size_t>(3, crests.size() - 1);
        const auto isOneMode = [&](std::size_t k) {
            const auto decay =
                decayBetween(series_.x, series_.y, crests[k].x(), crests[k + apart].x(), prominence_);
            return decay && decay->isOneMode;
        };
        const auto starts =
            std::views::iota(std::size_t{0}, std::min<std::size_t>(crests.size() - apart, 16));
        const auto found = std::ranges::find_if(starts, isOneMode);
        const std::size_t first = found == starts.end() ? 0 : *found;
        crests = {crests[first], crests[first + apart]};
    } else if (!isAlongTime(mapping_.xAxis)) {
        std::ranges::sort(crests, std::greater(), [](QPointF crest) { return crest.y(); });
    }
    Cursors cursors;
    putOn(cursors, series_);
    const QRectF& plot = mapping_.plot;
    for (std::size_t k = 0; k < 2; ++k) {
        const QPointF free(plot.left() + plot.width() * static_cast<double>(k + 1) / 3, plot.center().y());
        cursors.pair[k] = k < crests.size()
                              ? Cursors::Cursor{crests[k]}
                              : Cursors::Cursor{standOf({mapping_.valueOf(free), false}).first, false};
    }
    if (cursors.pair[1].place.x() < cursors.pair[0].place.x())
        std::swap(cursors.pair[0], cursors.pair[1]);
    return cursors;
}

Cursors cursorsOnNextCurve(const std::optional<Cursors>& present, int turn, const Chart& chart,
                           const ChartLayout& layout) {
    const std::vector<const Series*> curves = curvesForCursors(chart, layout);
    if (curves.empty()) {
        const QPointF step(layout.plot.width() / 6, 0);
        return {.pair = {{{layout.valueOf(layout.plot.center() - step), false},
                          {layout.valueOf(layout.plot.center() + step), false}}}};
    }
    const auto now =
        std::ranges::find_if(curves, [&](const Series* s) { return present && carries(*s, *present); });
    const std::ptrdiff_t count = std::ssize(curves);
    const std::ptrdiff_t next = now == curves.end() ? 0 : (now - curves.begin() + turn + count) % count;
    return CursorCurve(*curves[static_cast<std::size_t>(next)], layout).firstCursors();
}

bool stillStand(const Cursors& cursors, const Chart& chart, const ChartLayout& layout) {
    const std::vector<const Series*> curves = curvesForCursors(chart, layout);
    const auto found = std::ranges::find_if(curves, [&](const Series* s) { return carries(*s, cursors); });
    if (found == curves.end())
        return curves.empty();
    const auto [least, most] = std::ranges::minmax((*found)->x);
    return std::ranges::all_of(cursors.pair, [least, most](const Cursors::Cursor& cursor) {
        return !cursor.snaps || !(cursor.place.x() < least || cursor.place.x() > most);
    });
}

std::size_t gripCursor(Cursors& cursors, QPointF pixel, const Chart& chart, const ChartLayout& layout) {
    const auto pixelsOf = [&] {
        const auto curve = CursorCurve::of(cursors, chart, layout);
        std::array<double, 2> away{};
        for (std::size_t k = 0; k < 2; ++k) {
            const QPointF at = curve ? curve->mapping().pixelOf(curve->standOf(cursors.pair[k]).first)
                                     : layout.pixelOf(cursors.pair[k].place);
            away[k] = curve && curve->isFunction() ? std::abs(at.x() - pixel.x()) : pixelsBetween(at, pixel);
        }
        return away;
    };
    const ChartLayout::Pane& pane = layout.paneAt(pixel);
    const auto present = CursorCurve::of(cursors, chart, layout);
    const bool isOnCursor =
        present && present->mapping().shows(pixel) && std::ranges::min(pixelsOf()) < layout.em / 2;
    const Series* nearest = nullptr;
    double least = HUGE_VAL;
    for (const Series* series : isOnCursor ? std::vector<const Series*>() : curvesForCursors(chart, layout)) {
        const PlotMapping mapping = layout.mappingOf(pane, series->onSecondAxis);
        // A reference lies under the curve that it judges, and is reached by the keys.
        const bool isOffered = layout.paneOf(*series, pane) == &pane && !series->isReference;
        for (std::size_t i = 0; isOffered && i < series->x.size(); ++i)
            if (const double away = pixelsBetween(mapping.pixelOf({series->x[i], series->y[i]}), pixel);
                away < least)
                std::tie(nearest, least) = std::pair(series, away);
    }
    if (nearest && (least < layout.em || layout.hasStrips))
        putOn(cursors, *nearest);
    const std::array<double, 2> away = pixelsOf();
    return away[1] < away[0] ? 1 : 0;
}

void dragCursor(Cursors& cursors, std::size_t which, QPointF pixel, bool snaps, const Chart& chart,
                const ChartLayout& layout) {
    const QRectF& plot = layout.plot;
    pixel = {std::clamp(pixel.x(), plot.left(), plot.right()),
             std::clamp(pixel.y(), plot.top(), plot.bottom())};
    const auto curve = CursorCurve::of(cursors, chart, layout);
    cursors.pair[which] =
        curve ? curve->cursorNear(pixel, snaps) : Cursors::Cursor{layout.valueOf(pixel), false};
}

void stepCursor(Cursors& cursors, std::size_t which, int steps, const Chart& chart,
                const ChartLayout& layout) {
    if (const auto curve = CursorCurve::of(cursors, chart, layout))
        cursors.pair[which] = curve->stepped(cursors.pair[which], steps);
    else
        dragCursor(cursors, which, layout.pixelOf(cursors.pair[which].place) + QPointF(steps * layout.em, 0),
                   false, chart, layout);
}

} // namespace oscilla::ui
