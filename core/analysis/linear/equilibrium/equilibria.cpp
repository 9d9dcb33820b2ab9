#include "core/analysis/linear/equilibrium/equilibria.h"

#include "core/analysis/linear/equilibrium/downhill.h"
#include "core/analysis/linear/equilibrium/newton_search.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <numbers>
#include <random>

namespace oscilla {
namespace {

constexpr std::size_t maxListedEquilibria = 12;

OperatingPoint between(const OperatingPoint& from, const OperatingPoint& to, double fraction) {
    OperatingPoint point = from;
    for (std::size_t i = 0; i < point.states.size(); ++i)
        point.states[i] += fraction * (to.states[i] - from.states[i]);
    return point;
}

double distanceBetween(const OperatingPoint& a, const OperatingPoint& b) {
    return lengthOf((columnMatrix(a.states) - columnMatrix(b.states)).values());
}

/// `near`, then `near` with one state moved at a time, then points scattered over the sliders' ranges.
std::vector<OperatingPoint> newtonStarts(const Model& model, const OperatingPoint& near) {
    const std::size_t n = near.states.size();
    std::vector<OperatingPoint> starts{near, {std::vector<double>(n), near.inputs}};
    if (n > 40)
        return starts;
    const auto along = [&](std::size_t i, double fraction) {
        const double reach = std::max(4.0, 2 * std::abs(near.states[i]));
        return std::lerp(model.states[i].min.value_or(-reach), model.states[i].max.value_or(reach), fraction);
    };
    for (const std::size_t i : model.configuration.empty() ? indexRange(0, n) : model.configuration)
        for (const double fraction : {0.9, 0.1, 0.65, 0.35})
            starts.emplace_back(near).states[i] = along(i, fraction);
    std::minstd_rand random(1);
    for (int count = 0; count < (n <= 6 ? 24 : 4); ++count) {
        OperatingPoint& start = starts.emplace_back(near);
        for (std::size_t i = 0; i < n; ++i)
            start.states[i] = along(i, static_cast<double>(random()) / std::minstd_rand::max());
    }
    return starts;
}

/// A state without a slider's range may be of any size: Lorenz's system rests at z = 27, and a pressure at
/// 1e5.
std::vector<OperatingPoint> startsOfOtherSizes(const Model& model, const OperatingPoint& near) {
    const auto hasRange = [](const State& state) { return state.min && state.max; };
    std::vector<OperatingPoint> starts;
    if (model.states.size() > 12 || std::ranges::all_of(model.states, hasRange))
        return starts;
    std::minstd_rand random(2);
    std::uniform_real_distribution share(-1.0, 1.0);
    for (const double size : {40.0, 400.0, 1e4, 1e6, 0.1, 1e-3})
        for (int count = 0; count < 6; ++count) {
            OperatingPoint& start = starts.emplace_back(near);
            OperatingPoint mirrored = near;
            for (std::size_t i = 0; i < near.states.size(); ++i)
                if (!hasRange(model.states[i])) {
                    start.states[i] = size * share(random);
                    mirrored.states[i] = -start.states[i];
                }
            starts.push_back(std::move(mirrored));
        }
    return starts;
}

} // namespace

OperatingPoint zeroPoint(const Model& model) {
    return {std::vector<double>(model.states.size()), std::vector<double>(model.inputs.size())};
}

void setCoordinate(OperatingPoint& point, const Model& model, std::string_view name, double value,
                   const Place& place) {
    if (const auto state = indexOf(model.states, name)) {
        point.states[*state] = value;
    } else if (const auto input = indexOf(model.inputs, name)) {
        point.inputs[*input] = value;
    } else {
        std::vector<std::string> names = namesOf(model.states);
        std::ranges::copy(namesOf(model.inputs), std::back_inserter(names));
        throw InputError(place, "there is no state or input " + inQuotes(name), suggestName(name, names));
    }
}

std::vector<std::string> pointAssignments(const Model& model, const OperatingPoint& point,
                                          std::optional<int> digits) {
    std::vector<std::string> assignments;
    const auto append = [&](const auto& items, std::span<const double> values) {
        for (std::size_t i = 0; i < items.size(); ++i)
            if (values[i] != 0)
                assignments.push_back(items[i].name + "=" +
                                      (digits ? roundedText(values[i], *digits) : exactText(values[i])));
    };
    append(model.states, point.states);
    append(model.inputs, point.inputs);
    return assignments;
}

std::optional<OperatingPoint> equilibriumFrom(Lineariser& lineariser, OperatingPoint start) {
    const FreeCoordinates free{indexRange(0, start.states.size()), {}};
    return searchForRest(lineariser, std::move(start), free);
}

std::optional<OperatingPoint> holdingInputs(Lineariser& lineariser, OperatingPoint pose) {
    return searchForRest(lineariser, std::move(pose), {{}, actuatorsOf(lineariser.model())});
}

std::optional<OperatingPoint> restingPoseWith(Lineariser& lineariser, const OperatingPoint& pose,
                                              std::size_t keptState) {
    if (auto held = holdingInputs(lineariser, pose))
        return held;
    FreeCoordinates free{indexRange(0, pose.states.size()), actuatorsOf(lineariser.model())};
    std::erase(free.states, keptState);
    if (auto rest = searchForRest(lineariser, pose, free))
        return rest;
    // A state at 0 may give Newton no slope, as a magnet's current does through i², or a tank's level through
    // √h.
    OperatingPoint lifted = pose;
    for (const std::size_t i : free.states)
        if (lifted.states[i] == 0)
            lifted.states[i] = 1;
    return searchForRest(lineariser, lifted, free);
}

OperatingPoint defaultPoint(Lineariser& lineariser, const Setup& setup) {
    const Model& model = *setup.model;
    OperatingPoint point = zeroPoint(model);
    if (model.operatingPoint) {
        const auto& assignments = *model.operatingPoint;
        const auto values =
            evaluateOnce(model.graph, exprsOf(assignments, &Assignment::value), setup.parameters);
        for (std::size_t i = 0; i < values.size(); ++i)
            setCoordinate(point, model, assignments[i].name, values[i], assignments[i].place);
        return point;
    }
    const auto found = equilibriumFrom(lineariser, {initialState(setup), point.inputs});
    if (model.rig) { // It sinks to its rest, unless it is drawn close to a balance.
        const std::vector<double> start = initialState(setup);
        const auto isNear = [&](std::size_t i) { return std::abs(found->states[i] - start[i]) < 0.25; };
        std::optional<OperatingPoint> rest = found;
        if (!found || !std::ranges::all_of(model.configuration, isNear))
            if (const auto low = stateDownhill(setup))
                rest = equilibriumFrom(lineariser, {*low, point.inputs});
        if (rest && lineariser.staysAt(*rest))
            return *rest;
    }
    // Newton's method takes a linkage to any pose that is in balance, and it is the stable one that is meant.
    const auto isUnstable = [&](const OperatingPoint& rest) {
        const Matrix a = lineariser.tidyStateMatrix(rest);
        return a.rows() > 0 && stabilityOf(polesOf(a)) == Stability::Unstable;
    };
    if (lineariser.hasReactions() && (!found || (lineariser.tangentAt(*found) && isUnstable(*found))))
        for (const Equilibrium& other : findEquilibria(lineariser, {initialState(setup), point.inputs}))
            if (lineariser.staysAt(other.point) && !isUnstable(other.point))
                return other.point;
    if (found && lineariser.staysAt(*found))
        return *found;
    // The initial state may sit where the slope is zero, or beyond a ridge, or near a point that rests at
    // t = 0 alone.
    const std::vector<Equilibrium> others = findEquilibria(lineariser, {initialState(setup), point.inputs});
    for (const Equilibrium& other : others)
        if (lineariser.staysAt(other.point))
            return other.point;
    if (found)
        return *found;
    if (others.empty())
        throw MathError(std::string("Newton's method found no equilibrium") +
                        (point.inputs.empty() ? "" : " with the inputs at 0") +
                        ", from the initial state or from other starts; name a point to linearise at");
    return others.front().point;
}

std::vector<std::size_t> periodicStates(Lineariser& lineariser, OperatingPoint probe) {
    for (std::size_t i = 0; i < probe.states.size(); ++i)
        probe.states[i] += 0.3 + 0.2 * std::sin(static_cast<double>(i + 1));
    const Matrix rates = columnMatrix(lineariser.rates(probe));
    std::vector<std::size_t> angles;
    for (std::size_t i = 0; i < probe.states.size(); ++i) {
        OperatingPoint turned = probe;
        turned.states[i] += 2 * std::numbers::pi;
        const Matrix change = columnMatrix(lineariser.rates(turned)) - rates;
        if (largestMagnitude(change.values()) <= 1e-12 * largestMagnitude(rates.values()))
            angles.push_back(i);
    }
    return angles;
}

std::vector<Equilibrium> findEquilibria(Lineariser& lineariser, const OperatingPoint& near,
                                        const Progress& progress) {
    const std::vector<std::size_t> angles = periodicStates(lineariser, near);
    // Two points are one equilibrium if they coincide, or if the line between them rests too.
    const auto areOne = [&](const OperatingPoint& a, const OperatingPoint& b) {
        return distanceBetween(a, b) <= 1e-7 * lengthOf(a.states) ||
               (lineariser.restsAt(between(a, b, 0.382)) && lineariser.restsAt(between(a, b, 0.707)));
    };

    std::vector<Equilibrium> found;
    std::vector<OperatingPoint> starts = newtonStarts(lineariser.model(), near);
    const std::size_t closeStarts = starts.size();
    std::ranges::move(startsOfOtherSizes(lineariser.model(), near), std::back_inserter(starts));
    for (std::size_t k = 0; k < starts.size(); ++k) {
        progress.check();
        auto point = equilibriumFrom(lineariser, starts[k]);
        if (!point)
            continue;
        for (const std::size_t i : angles) {
            const double turns =
                std::ceil((point->states[i] - near.states[i]) / (2 * std::numbers::pi) - 0.500001);
            point->states[i] -= 2 * std::numbers::pi * turns;
        }
        point = equilibriumFrom(lineariser, *point);
        if (!point ||
            std::ranges::any_of(found, [&](const auto& known) { return areOne(known.point, *point); }))
            continue;
        const Matrix a =
            lineariser.hasReactions() ? lineariser.tidyStateMatrix(*point) : lineariser.stateMatrix(*point);
        if (!std::isfinite(largestMagnitude(a.values())))
            continue;
        // Far out a rate such as exp(-x²) underflows to 0, and its slope with it: that is no equilibrium.
        std::vector<Complex> poles = a.rows() > 0 ? polesOf(a) : std::vector<Complex>();
        if (k < closeStarts || std::ranges::count(poles, Complex()) == 0)
            found.push_back({*point, std::move(poles)});
    }
    std::ranges::stable_sort(found, {}, [&](const Equilibrium& e) { return distanceBetween(e.point, near); });
    found.resize(std::min(found.size(), maxListedEquilibria));
    return found;
}

} // namespace oscilla
