#include "ui/figure/phase/phase_plane.h"

#include "core/analysis/linear/phase/skeleton.h"
#include "ui/charts/ticks.h"
#include "ui/figure/analysis/analysis_remarks.h"

#include <algorithm>
#include <deque>
#include <numbers>

namespace oscilla::ui {
namespace {

constexpr double longestBoldLines = 22; ///< In sides of the view.
constexpr const char* crowdedRemark = "too fine to draw in full: zoom in";
constexpr Ink separatrixInk{Ink::Role::Danger};
constexpr Ink cycleInk{Ink::Role::Body, 6};
constexpr Ink wholeOrbitInk{Ink::Role::Body, 5};

Series::Style markOf(const PhaseSkeleton::Rest& rest) {
    using enum PhaseSkeleton::Rest::Shape;
    using enum Series::Style;
    const bool isStable = rest.stability == Stability::Stable;
    return rest.shape == Saddle   ? Crosses
           : rest.shape == Centre ? DottedRings
           : rest.shape == Node   ? (isStable ? SolidSquares : Squares)
                                  : (isStable ? Discs : Rings);
}

/// Draws with the first state along x. It is turned over at the end, if need be.
class PlaneDrawing {
public:
    explicit PlaneDrawing(const PlaneRequest& request)
        : request_(request), field_(request.setup), view_(boxOf(request.view)), home_(boxOf(request.home)),
          suffix_(field_.isExact()    ? ""
                  : field_.isFrozen() ? " at " + RichText::symbol("t") + " = 0"
                                      : ", undriven") {}

    Chart draw() {
        if (!(view_.side(0) > 0 && view_.side(1) > 0 && std::isfinite(view_.side(0) * view_.side(1))))
            return {};
        addArrows();
        addWalls();
        if (request_.hasContours && request_.setup.model->energy)
            addContours();
        addNullclines();
        const std::size_t firstOrbit = plane_.series.size();
        addLines(
            wholeOrbits(request_.setup, field_, view_, home_),
            {.name = "orbits", .ink = wholeOrbitInk, .inLegend = false, .weight = 0.8, .hasArrows = true});
        addSkeleton(skeletonOf(field_, view_, home_));
        for (Series& series : std::span(plane_.series).subspan(firstOrbit))
            wrapSeries(series, view_.wraps);
        if (request_.isSwapped)
            turnOver();
        return std::move(plane_);
    }

    static void wrapSeries(Series& series, std::array<bool, 2> wraps) {
        const bool isLine = series.style == Series::Style::Line || series.style == Series::Style::Patch;
        for (const std::size_t axis : {0, 1}) {
            std::vector<double>& angles = axis == 0 ? series.x : series.y;
            if (wraps[axis] && isLine)
                wrapLine(angles, axis == 0 ? series.y : series.x);
            for (double& angle : angles)
                if (wraps[axis] && !isLine && std::abs(angle) > std::numbers::pi + 1e-9)
                    angle = wrappedAngle(angle);
        }
    }

private:
    PlaneBox boxOf(const std::array<Range, 2>& ranges) const {
        PlaneBox box;
        for (const std::size_t state : {0, 1}) {
            const std::size_t axis = request_.isSwapped ? 1 - state : state;
            const double most = request_.wraps[axis] ? std::numbers::pi : INFINITY;
            box.low[state] = std::max(ranges[axis].min, -most);
            box.high[state] = std::min(ranges[axis].max, most);
            box.wraps[state] = request_.wraps[axis];
        }
        return box;
    }

    /// The corners of so many cells, from edge to edge. They lean a little, so that none is on a round value.
    std::vector<double> gridAlong(std::size_t state, int cells) const {
        std::vector<double> places;
        for (int i = 0; i <= cells; ++i)
            places.push_back(view_.low[state] + view_.side(state) * ((1 + 3e-4) * i / cells - 1e-4));
        return places;
    }

    /// Whether the function changes sign more often than the grid can follow, which would draw false lines.
    /// The samples are uneven, so that no period can hide between them.
    bool isTooFine(const std::function<double(double, double)>& function) const {
        constexpr int samples = 400, mostChanges = 45;
        for (const std::size_t along : {0, 1})
            for (const double across : {0.11, 0.37, 0.503, 0.83}) {
                int changes = 0;
                double last = NAN;
                for (int k = 0; k < samples; ++k) {
                    PlanePoint share{across, across};
                    share[along] = (k + std::fmod(k * k * 0.618034, 1)) / samples;
                    const double value = function(view_.low[0] + share[0] * view_.side(0),
                                                  view_.low[1] + share[1] * view_.side(1));
                    changes += std::exchange(last, value) * value < 0;
                }
                if (changes > mostChanges)
                    return true;
            }
        return false;
    }

    ContourLines whereZero(const std::function<double(double, double)>& function) {
        if (isTooFine(function)) {
            plane_.remark = crowdedRemark;
            return {};
        }
        ContourLines lines = zeroContour(function, gridAlong(0, 96), gridAlong(1, 96));
        for (const std::size_t state : {0, 1}) // A readout would show the rounding of a line along an axis.
            for (double& value : state == 0 ? lines.x : lines.y)
                value = std::abs(value) < 1e-9 * view_.side(state) ? 0 : value;
        return lines;
    }

    void addLines(ContourLines lines, Series series) {
        series.x = std::move(lines.x);
        series.y = std::move(lines.y);
        series.fitted = false;
        series.isStill = true;
        // What is out of sight gets no entry in the legend.
        bool shows = false;
        double length = 0;
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            const PlanePoint point{series.x[i], series.y[i]};
            if (!(view_.distanceOutside(point) < 0.02))
                continue;
            shows = true;
            length += i > 0 ? std::fmax(view_.distance(point, {series.x[i - 1], series.y[i - 1]}), 0) : 0;
        }
        // Lines that would ink the whole plot over are drawn finer.
        series.weight *= std::clamp(longestBoldLines / (length + 1e-9), 0.2, 1.0);
        if (shows)
            plane_.series.push_back(std::move(series));
    }

    void addArrows() {
        const std::array counts = request_.isSwapped ? std::array{11, 15} : std::array{15, 11};
        for (int row = 0; row < counts[1]; ++row)
            for (int column = 0; column < counts[0]; ++column) {
                const PlanePoint at{view_.low[0] + view_.side(0) * (column + 0.5) / counts[0],
                                    view_.low[1] + view_.side(1) * (row + 0.5) / counts[1]};
                if (const PlanePoint rates = field_.ratesAt(at); std::isfinite(rates[0] + rates[1]))
                    plane_.arrows.push_back({{at[0], at[1]}, {rates[0], rates[1]}});
            }
    }

    void addWalls() {
        const std::size_t across = request_.isSwapped ? 1 : 0;
        Field wall{.value = {.label = "wall"},
                   .x = gridAlong(across, 48),
                   .y = gridAlong(1 - across, 48),
                   .scale = Field::Scale::Region,
                   .ink = {Ink::Role::Muted}};
        for (const double y : wall.y)
            for (const double x : wall.x)
                wall.values.push_back(
                    std::fmin(field_.gapAt(across == 0 ? PlanePoint{x, y} : PlanePoint{y, x}), 1e300));
        if (std::ranges::min(wall.values) < 0)
            plane_.fields.push_back(std::move(wall));
    }

    void addContours() {
        Range range{INFINITY, -INFINITY};
        for (const double y : gridAlong(1, 32))
            for (const double x : gridAlong(0, 32))
                if (const double energy = field_.energyAt({x, y}); std::isfinite(energy))
                    range = {std::min(range.min, energy), std::max(range.max, energy)};
        if (!(spanOf(range) > 1e-9 * std::abs(range.max)) || !std::isfinite(spanOf(range)))
            return;
        const double step = roundStep(spanOf(range) / 16);
        ContourLines all;
        for (int k = 1; step * (std::floor(range.min / step) + k) < range.max; ++k) {
            const double level = step * (std::floor(range.min / step) + k);
            const ContourLines lines = whereZero([&](double x, double y) {
                return field_.energyAt({x, y}) - level;
            });
            all.x.insert(all.x.end(), lines.x.begin(), lines.x.end());
            all.y.insert(all.y.end(), lines.y.begin(), lines.y.end());
        }
        addLines(
            all,
            {.name = "energy, each " + typesetNumber(step) + " J", .ink = {Ink::Role::Muted}, .weight = 0.6});
    }

    void addNullclines() {
        const std::size_t across = request_.isSwapped ? 1 : 0;
        for (const std::size_t state : {across, 1 - across})
            addLines(whereZero([&](double x, double y) {
                         return field_.ratesAt({x, y})[state];
                     }),
                     {.name = RichText::symbol(request_.setup.model->states[state].name) + "′ = 0" + suffix_,
                      .ink = {state == across ? Ink::Role::Good : Ink::Role::Warning},
                      .dash = 6,
                      .weight = 0.8});
    }

    /// One that goes round an angle comes again at each turn in view.
    void addRounds(ContourLines& lines, const LimitCycle& cycle) const {
        const std::size_t angle = cycle.turn[0] != 0 ? 0 : 1;
        const double turn = std::abs(cycle.turn[angle]);
        if (turn == 0 || view_.wraps[angle])
            return lines.addLine(cycle.points);
        for (int round = -1; round < std::min(view_.side(angle) / turn + 2, 100.0); ++round) {
            std::vector<PlanePoint> points = cycle.points;
            for (PlanePoint& point : points)
                point[angle] += turn * (std::floor(view_.low[angle] / turn) + round);
            lines.addLine(points);
        }
    }

    void addSkeleton(const PhaseSkeleton& skeleton) {
        if (skeleton.isCrowded)
            plane_.remark = crowdedRemark;
        const RichText separatrix = "separatrix" + suffix_;
        addLines(skeleton.intoSaddles, {.name = separatrix, .ink = separatrixInk, .hasArrows = true});
        addLines(skeleton.outOfSaddles, {.name = separatrix, .ink = separatrixInk, .hasArrows = true});
        for (const LimitCycle& cycle : skeleton.cycles) {
            ContourLines lines;
            addRounds(lines, cycle);
            const RichText kind = (cycle.isStable ? "limit cycle" : "unstable cycle") + suffix_;
            addLines(lines, {.name = kind + ", period " + typesetNumber(cycle.period, 6) + " s",
                             .ink = cycleInk,
                             .dash = cycle.isStable ? 0u : 1u,
                             .legend = kind,
                             .weight = cycle.isStable ? 2.2 : 1.3,
                             .hasArrows = true});
        }
        std::map<std::string, std::pair<const PhaseSkeleton::Rest*, ContourLines>> kinds;
        for (const PhaseSkeleton::Rest& rest : skeleton.equilibria)
            if (view_.joinedTo(view_, 0.01).distanceOutside(rest.point) == 0)
                kinds.try_emplace(rest.name, &rest, ContourLines()).first->second.second.add(rest.point);
        for (const auto& [name, kind] : kinds)
            addLines(kind.second, {.name = name,
                                   .ink = {kind.first->stability == Stability::Undecided ? Ink::Role::Muted
                                                                                         : Ink::Role::Text},
                                   .style = markOf(*kind.first),
                                   .weight = 1.15});
    }

    void turnOver() {
        for (Series& series : plane_.series)
            series.x.swap(series.y);
        for (Arrow& arrow : plane_.arrows)
            arrow = {arrow.at.transposed(), arrow.direction.transposed()};
    }

    const PlaneRequest& request_;
    PhaseField field_;
    PlaneBox view_;
    PlaneBox home_;
    RichText suffix_;
    Chart plane_;
};

} // namespace

Chart phasePlane(const PlaneRequest& request) {
    try {
        return PlaneDrawing(request).draw();
    } catch (const std::runtime_error& error) {
        return {.warning = std::string("The phase plane can't be drawn: ") + error.what()};
    }
}

const Chart& recentPlane(const PlaneRequest& request) {
    using Entry = std::pair<PlaneRequest, Chart>;
    thread_local std::deque<Entry> recent;
    if (const auto entry = std::ranges::find(recent, request, &Entry::first); entry != recent.end())
        return entry->second;
    recent.resize(std::min<std::size_t>(recent.size(), 3));
    return recent.emplace_front(request, phasePlane(request)).second;
}

void addPlane(Chart& portrait, const Chart& plane) {
    portrait.arrows = plane.arrows;
    portrait.fields = plane.fields;
    portrait.warning = plane.warning;
    portrait.series.insert(portrait.series.end(), plane.series.begin(), plane.series.end());
    if (!plane.remark.isEmpty())
        addRemark(portrait, plane.remark);
}

void wrapAngles(Chart& chart, std::array<bool, 2> wraps) {
    for (Series& series : chart.series)
        PlaneDrawing::wrapSeries(series, wraps);
    for (Mark& mark : chart.marks)
        for (const auto& [place, wrapped] : {std::pair(&mark.x, wraps[0]), {&mark.y, wraps[1]}})
            if (*place && wrapped)
                *place = wrappedAngle(**place);
}

} // namespace oscilla::ui
