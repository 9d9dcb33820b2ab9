#include "core/analysis/linear/phase/skeleton.h"

#include "core/simulation/starts/start_list.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

using PlaneRest = PhaseSkeleton::Rest;

constexpr std::size_t mostRestsInView = 40;
constexpr std::size_t mostCycleCentres = 8;
constexpr std::size_t mostWholeOrbits = 200;
// In sides of the view.
constexpr double longestSeparatrix = 25;
constexpr double offSaddle = 1e-5;
constexpr double atRest = 2e-3;
/// In durations of the run.
constexpr double longestWait = 1000;

PlaneRest restOf(const JudgedEquilibrium& judged, const Traits& traits) {
    const StabilityVerdict& verdict = judged.verdict;
    PlaneRest rest{{judged.point.states[0], judged.point.states[1]},
                   PlaneRest::Shape::Other,
                   verdict.stability,
                   std::string(nameOf(verdict.stability))};
    using enum PlaneRest::Shape;
    for (const auto& [ending, shape] :
         {std::pair(" saddle", Saddle), {" node", Node}, {" focus", Focus}, {" centre", Centre}})
        if (verdict.polesDecide() && verdict.kind.ends_with(ending)) {
            rest.shape = shape;
            rest.name = verdict.kind;
        }
    if (rest.shape == Saddle)
        rest.name = "saddle";
    else if (rest.shape == Centre)
        rest.name = traits.conservative || traits.affine ? "centre" : "linear centre";
    return rest;
}

/// Whether the rates jump at an equilibrium, as dry friction's do: they don't shrink as a point closes in.
bool isOnASwitch(PhaseField& field, PlanePoint point, const PlaneBox& view) {
    const auto speedWithin = [&](double distance) {
        double speed = 0;
        for (const double across : {-distance, distance})
            for (const double up : {-distance, distance}) {
                const PlanePoint rates =
                    field.ratesAt({point[0] + across * view.side(0), point[1] + up * view.side(1)});
                speed = std::fmax(speed, std::hypot(rates[0] / view.side(0), rates[1] / view.side(1)));
            }
        return speed;
    };
    return speedWithin(1e-7) > 0.5 * speedWithin(1e-5) && speedWithin(1e-7) > 1e-6 * speedWithin(0.1);
}

/// Those in view first, and the nearest to its middle before the others.
std::vector<PlaneRest> restsAround(PhaseField& field, const PlaneBox& view, const PlaneBox& around,
                                   const Traits& traits) {
    std::vector<PlaneRest> rests;
    for (const PlaneBox& box : {view.joinedTo(view, 0.01), around})
        for (const JudgedEquilibrium& judged : field.equilibriaWithin(box.low, box.high)) {
            PlaneRest rest = restOf(judged, traits);
            if (isOnASwitch(field, rest.point, box)) // There the slopes decide nothing.
                rest = {.point = rest.point, .name = "rest on a switch"};
            const auto coincides = [&](const PlaneRest& known) {
                return box.distance(known.point, rest.point) < 1e-4;
            };
            if (std::ranges::none_of(rests, coincides))
                rests.push_back(rest);
        }
    std::ranges::stable_sort(rests, {}, [&](const PlaneRest& rest) {
        return std::pair(view.distanceOutside(rest.point), view.distance(rest.point, view.centre()));
    });
    return rests;
}

/// The direction in which orbits leave a saddle, or come in, one side of the view long.
PlanePoint saddleDirection(const Matrix& a, Way way, const PlaneBox& view) {
    const double half = (a(0, 0) - a(1, 1)) / 2;
    const double root = std::sqrt(half * half + a(0, 1) * a(1, 0)) * (way == Way::Forward ? 1 : -1);
    const PlaneBox flat{view.low, view.high};
    const auto length = [&](PlanePoint vector) { return flat.distance(vector, {}); };
    // Either row of A - λ gives the eigenvector, unless it is all 0.
    const PlanePoint direction = std::abs(root - half) >= std::abs(root + half)
                                     ? PlanePoint{a(0, 1), root - half}
                                     : PlanePoint{root + half, a(1, 0)};
    return {direction[0] / length(direction), direction[1] / length(direction)};
}

void addSeparatrices(PhaseSkeleton& skeleton, OrbitTracer& tracer, PhaseField& field, OrbitLimits limits) {
    const std::vector<PlaneRest>& rests = skeleton.equilibria;
    const PlaneBox view = limits.view;
    std::vector<PlanePoint> arrivals; // An orbit from saddle to saddle is traced once.
    for (const Way way : {Way::Forward, Way::Backward})
        for (const PlaneRest& saddle : rests)
            for (const double side : {1, -1}) {
                if (saddle.shape != PlaneRest::Shape::Saddle)
                    continue;
                const PlanePoint direction = saddleDirection(field.slopesAt(saddle.point), way, view);
                const auto out = [&](double distance) {
                    return PlanePoint{saddle.point[0] + side * distance * direction[0],
                                      saddle.point[1] + side * distance * direction[1]};
                };
                const auto cameThisWay = [&](PlanePoint end) {
                    const double distance = view.distance(end, saddle.point);
                    return distance < atRest && view.distance(end, out(distance)) < 0.05 * distance;
                };
                if (way == Way::Backward && std::ranges::any_of(arrivals, cameThisWay))
                    continue;
                // Those that lead in part the basins. The others may spiral into a sink, and ink it all over.
                limits.turning = way == Way::Forward ? 2.5 * std::numbers::pi : INFINITY;
                bool hasLeft = false;
                limits.stopsAt = [&](PlanePoint point) {
                    hasLeft = hasLeft || view.distance(point, saddle.point) > 2 * atRest;
                    return hasLeft && std::ranges::any_of(rests, [&](const PlaneRest& rest) {
                               return view.distance(point, rest.point) < atRest;
                           });
                };
                std::vector<PlanePoint> points = tracer.trace(out(offSaddle), way, limits).points;
                if (way == Way::Forward)
                    arrivals.push_back(points.back());
                else
                    std::ranges::reverse(points);
                (way == Way::Forward ? skeleton.outOfSaddles : skeleton.intoSaddles).addLine(points);
            }
}

void addCycles(PhaseSkeleton& skeleton, OrbitTracer& tracer, PhaseField& field, OrbitLimits limits) {
    std::vector<PlanePoint> centres;
    for (const PlaneRest& rest : skeleton.equilibria)
        if (rest.shape != PlaneRest::Shape::Saddle && centres.size() < mostCycleCentres)
            centres.push_back(rest.point);
    limits.length = 8;
    limits.stopsAt = [&, view = limits.view](PlanePoint point) {
        return std::ranges::any_of(centres,
                                   [&](PlanePoint centre) { return view.distance(point, centre) < 1e-5; });
    };
    skeleton.cycles = findLimitCycles(tracer, field, limits, centres, anglesOfPlane(field.undriven()));
}

} // namespace

PhaseSkeleton skeletonOf(PhaseField& field, const PlaneBox& view, const PlaneBox& home) {
    OrbitTracer tracer(field.undriven(), field);
    const Traits traits = tracer.traits();
    PhaseSkeleton skeleton{restsAround(field, view, view.joinedTo(home, 0.75), traits)};
    std::vector<PlaneRest>& rests = skeleton.equilibria;
    if (rests.size() > mostRestsInView && view.distanceOutside(rests[mostRestsInView].point) == 0)
        return {.isCrowded = true};
    rests.resize(std::min(rests.size(), mostRestsInView));
    if (!traits.autonomous)
        return skeleton;

    const OrbitLimits limits{view, view.joinedTo(home, 1.5), longestWait * field.undriven().until,
                             longestSeparatrix};
    addSeparatrices(skeleton, tracer, field, limits);
    if (tracer.hasEvents() || !(traits.affine || traits.conservative))
        addCycles(skeleton, tracer, field, limits);
    return skeleton;
}

ContourLines wholeOrbits(const Setup& setup, PhaseField& field, const PlaneBox& view, const PlaneBox& home) {
    const StartList list(setup);
    std::vector<std::size_t> starts;
    for (const StartList::Members& group : list.groups())
        if (isDrawnWhole(group.kind))
            starts.insert(starts.end(), group.starts.begin(), group.starts.end());
    if (starts.empty())
        return {};

    OrbitTracer tracer(setup, field);
    ContourLines lines;
    const std::size_t count = std::min(starts.size(), mostWholeOrbits);
    for (std::size_t k = 0; k < count; ++k) {
        const std::span<const double> state = list.state(starts[k * starts.size() / count]);
        const PlanePoint start{state[0], state[1]};
        OrbitLimits limits{view, view.joinedTo(home, 3).joinedTo({start, start}, 0.01), setup.until};
        // A closed orbit is drawn once round.
        if (const PlanePoint rates = field.ratesAt(start); field.isExact())
            limits.section =
                PlaneSection{start,
                             {rates[0] / view.side(0) / view.side(0), rates[1] / view.side(1) / view.side(1)},
                             [&](PlanePoint point) { return view.distance(point, start) < 1e-7; }};
        const Orbit future = tracer.trace(start, Way::Forward, limits);
        std::vector<PlanePoint> points;
        if (!future.metSection) {
            limits.section.reset();
            points = tracer.trace(start, Way::Backward, limits).points;
            std::ranges::reverse(points);
        }
        points.insert(points.end(), future.points.begin(), future.points.end());
        lines.addLine(points);
    }
    return lines;
}

} // namespace oscilla
