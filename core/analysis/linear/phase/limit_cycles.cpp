#include "core/analysis/linear/phase/limit_cycles.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace oscilla {
namespace {

/// The return of orbits to a line along one axis: a ray from `origin`, or all of it, a whole turn further on.
struct ReturnMap {
    OrbitTracer& tracer;
    PhaseField& field;
    const OrbitLimits& fine;
    PlanePoint origin;
    std::size_t along;
    bool goesRound;
    Way way;

    PlanePoint pointAt(double place) const {
        return along == 0 ? PlanePoint{place, origin[1]} : PlanePoint{origin[0], place};
    }

    double rateAcross(double place) const {
        return field.ratesAt(pointAt(place))[1 - along] * (way == Way::Forward ? 1 : -1);
    }

    Orbit roundFrom(double place, const PlaneBox& view) const {
        const std::size_t across = 1 - along;
        const PlanePoint start = pointAt(place);
        const double rate = rateAcross(place);
        if (!(std::abs(rate) > 0))
            return {};
        OrbitLimits limits = fine;
        limits.view = view;
        limits.view.wraps[across] = limits.bounds.wraps[across] = goesRound;
        PlaneSection& section = limits.section.emplace(PlaneSection{start});
        section.normal[across] = std::copysign(1, rate);
        if (goesRound)
            section.through[across] += std::copysign(2 * std::numbers::pi, rate);
        else
            section.accepts = [this](PlanePoint point) { return point[along] > origin[along]; };
        return tracer.trace(start, way, limits);
    }

    /// How far one round moves a point along the line; NaN if it does not come back.
    double shiftAt(double place) const {
        const Orbit orbit = roundFrom(place, fine.bounds);
        return orbit.metSection ? orbit.points.back()[along] - place : NAN;
    }

    /// The cycle between a place that moves up and one that moves down, by false position (Illinois).
    std::optional<LimitCycle> cycleBetween(double low, double lowShift, double high, double highShift) const {
        const double tolerance = 1e-8 * (high - low);
        for (int round = 0, lastSide = 0; round < 40; ++round) {
            const double place = std::lerp(low, high, lowShift / (lowShift - highShift));
            const double shift = shiftAt(place);
            if (std::isnan(shift))
                break;
            if (std::abs(shift) <= tolerance)
                return cycleThrough(place);
            const int side = shift > 0 ? 1 : -1;
            (side > 0 ? low : high) = place;
            (side > 0 ? lowShift : highShift) = shift;
            if (std::exchange(lastSide, side) == side)
                (side > 0 ? highShift : lowShift) /= 2;
        }
        return std::nullopt; // The map jumps here, as it does across a separatrix.
    }

    std::optional<LimitCycle> cycleThrough(double place) const {
        Orbit orbit = roundFrom(place, fine.view);
        if (!orbit.metSection)
            return std::nullopt;
        if (way == Way::Backward)
            std::ranges::reverse(orbit.points);
        LimitCycle cycle{std::move(orbit.points), orbit.time, way == Way::Forward};
        if (const std::size_t across = 1 - along; goesRound)
            cycle.turn[across] = std::copysign(2 * std::numbers::pi,
                                               cycle.points.back()[across] - cycle.points.front()[across]);
        return cycle;
    }

    /// Adds the cycles that attract, in this map's direction of time, between the ascending places.
    void search(std::span<const double> places, std::vector<LimitCycle>& found) const {
        // Among closed orbits the shift is the integrator's error, of either sign.
        const auto isClear = [&](double shift, double place) {
            return std::abs(shift) > 1e-7 * (std::abs(place) + std::abs(origin[along]));
        };
        std::optional<std::pair<double, double>> rising;
        for (const double place : places) {
            const double shift = shiftAt(place);
            if (!std::isnan(shift) && !isClear(shift, place))
                continue;
            // Where the flow crosses the two ways, what attracts between is an equilibrium.
            if (rising && shift < 0 && (rateAcross(rising->first) > 0) == (rateAcross(place) > 0))
                if (auto cycle = cycleBetween(rising->first, rising->second, place, shift))
                    found.push_back(std::move(*cycle));
            rising = shift > 0 ? std::optional(std::pair(place, shift)) : std::nullopt;
        }
    }
};

/// Cycles don't cross, so two with one period and one highest value of each state are one.
bool areOneCycle(const LimitCycle& a, const LimitCycle& b, const PlaneBox& box) {
    const auto peaksOf = [](const LimitCycle& cycle) {
        PlanePoint peaks{-INFINITY, -INFINITY};
        for (const PlanePoint& point : cycle.points)
            peaks = {std::fmax(peaks[0], point[0]), std::fmax(peaks[1], point[1])};
        return peaks;
    };
    return std::abs(a.period - b.period) < 1e-5 * a.period && box.distance(peaksOf(a), peaksOf(b)) < 2e-3;
}

} // namespace

std::vector<LimitCycle> findLimitCycles(OrbitTracer& tracer, PhaseField& field, const OrbitLimits& limits,
                                        std::span<const PlanePoint> centres, std::array<bool, 2> angles) {
    constexpr int placesAcross = 24;
    const PlaneBox& bounds = limits.bounds;
    std::vector<LimitCycle> found;
    for (const Way way : {Way::Forward, Way::Backward}) {
        for (const PlanePoint& centre : centres) {
            std::vector<double> places;
            const double nearest = std::max(0.003 * limits.view.side(0), 1e-4 * bounds.side(0));
            for (double radius = nearest; centre[0] + radius < bounds.high[0] && places.size() < 40;
                 radius *= 1.3)
                places.push_back(centre[0] + radius);
            ReturnMap{tracer, field, limits, centre, 0, false, way}.search(places, found);
        }
        for (const std::size_t along : {0, 1}) {
            std::vector<double> places;
            for (int k = 0; k < placesAcross && angles[1 - along]; ++k)
                places.push_back(bounds.low[along] + bounds.side(along) * (k + 0.5) / placesAcross);
            ReturnMap{tracer, field, limits, {}, along, true, way}.search(places, found);
        }
    }
    std::vector<LimitCycle> distinct;
    for (LimitCycle& cycle : found)
        if (std::ranges::none_of(distinct,
                                 [&](const LimitCycle& known) { return areOneCycle(known, cycle, bounds); }))
            distinct.push_back(std::move(cycle));
    return distinct;
}

} // namespace oscilla
