#include "core/analysis/linear/stability/stability_analyser.h"

#include "core/analysis/linear/equilibrium/equilibria.h"

#include <algorithm>
#include <utility>

namespace oscilla {

StabilityAnalyser::StabilityAnalyser(const Setup& setup, Engine engine)
    : engine_(engine), lineariser_(setup, engine) {
    update(setup);
}

void StabilityAnalyser::update(const Setup& setup) {
    lineariser_.update(setup);
    const Setup before = std::exchange(setup_, lineariser_.smoothSetup(setup, zeroPoint(*setup.model)));
    setup_.controller.reset();
    setup_.linearisation.reset();
    if (!before.model || !sameShape(before, setup_))
        compile();
    if (mayVary_)
        slots_ = slotValues(setup_);
}

void StabilityAnalyser::compile() {
    DrivenModel driven = drive(setup_);
    Graph& graph = driven.graph;
    const std::vector<Expr> slopes =
        exprsOf(jacobian(graph, exprsOf(setup_.model->states, &State::rate), Op::State), &Partial::value);
    affine_ = !lineariser_.hasReactions() &&
              std::ranges::none_of(slopes, [&](Expr slope) { return graph[slope].dependence.states; });
    mayVary_ = std::ranges::any_of(driven.withInputs(slopes),
                                   [&](Expr slope) { return graph[slope].dependence.time; });
    if (mayVary_) {
        signalHoldsTime_.clear();
        for (const Expr signal : driven.inputs)
            signalHoldsTime_.push_back(graph[signal].dependence.time);
        signals_ = CourseReader(graph, driven.inputs);
        slopes_ = CourseReader(graph, slopes);
    }
}

TimeCourse StabilityAnalyser::valueAt(const OperatingPoint& point, const Node& variable) const {
    return {(variable.op == Op::State   ? point.states
             : variable.op == Op::Input ? point.inputs
                                        : slots_)[variable.index]};
}

std::vector<TimeCourse> StabilityAnalyser::signalCourses(double shift) const {
    return signals_.courses([&](const Node& slot) { return TimeCourse{slots_[slot.index]}; }, shift);
}

TimeCourse StabilityAnalyser::courseAt(const OperatingPoint& point, const std::vector<bool>& followed,
                                       double shift) const {
    const std::vector<TimeCourse> signals = signalCourses(shift);
    const auto ofVariable = [&](const Node& node) {
        return node.op == Op::Input && followed[node.index] ? signals[node.index] : valueAt(point, node);
    };
    TimeCourse whole;
    for (const TimeCourse& entry : slopes_.courses(ofVariable, shift))
        whole = jointCourse(whole, entry);
    return whole;
}

// The chosen variables are given a wave of no length, which marks every entry that they reach.
bool StabilityAnalyser::dependsOn(const OperatingPoint& point,
                                  const std::function<bool(const Node&)>& isChosen) const {
    const auto ofVariable = [&](const Node& node) {
        return isChosen(node) ? TimeCourse{.period = NAN, .shortestPeriod = 0} : valueAt(point, node);
    };
    return std::ranges::any_of(slopes_.courses(ofVariable),
                               [](const TimeCourse& entry) { return entry.shortestPeriod == 0; });
}

StabilityAnalyser::Variation StabilityAnalyser::variationAt(const OperatingPoint& point) {
    Variation variation{std::vector<bool>(point.inputs.size())};
    if (!mayVary_)
        return variation;
    if (lineariser_.hasReactions()) {
        setup_ = lineariser_.smoothSetup(std::move(setup_), point);
        slots_ = slotValues(setup_);
    }
    const std::vector<TimeCourse> signals = signalCourses(0);
    for (std::size_t i = 0; i < signals.size(); ++i) {
        if (point.inputs[i] != 0 || !signalHoldsTime_[i] || signals[i].constant == 0.0 ||
            !dependsOn(point, [&](const Node& node) { return node.op == Op::Input && node.index == i; }))
            continue;
        const auto staysWith = [&](double value) {
            OperatingPoint driven = point;
            driven.inputs[i] = value;
            return lineariser_.staysAt(driven);
        };
        variation.followed[i] = !dependsOn(point, [](const Node& node) { return node.op == Op::State; }) ||
                                (staysWith(0.37) && staysWith(-0.83));
        if (!variation.followed[i])
            variation.heldInputs.push_back(setup_.model->inputs[i].name);
    }
    variation.course = courseAt(point, variation.followed);
    return variation;
}

bool StabilityAnalyser::variesAt(const OperatingPoint& point) {
    return variationAt(point).course.varies();
}

ModelSystem& StabilityAnalyser::systemAt(const OperatingPoint& point, const Variation& variation) {
    Setup driven = setup_;
    for (std::size_t i = 0; i < driven.inputs.size(); ++i)
        if (!variation.followed[i])
            driven.inputs[i] = {.amplitude = point.inputs[i]};
    if (system_)
        system_->update(driven);
    else
        system_.emplace(driven, Dynamics::Full, engine_);
    return *system_;
}

std::vector<ValueRange> StabilityAnalyser::slopeRanges(const OperatingPoint& point,
                                                       const std::vector<bool>& followed,
                                                       ValueRange time) const {
    const auto fixed = [&](const Node& node) {
        const double value = *valueAt(point, node).constant;
        return ValueRange{value, value};
    };
    const std::vector<ValueRange> signals = signals_.ranges(fixed, time);
    return slopes_.ranges(
        [&](const Node& node) {
            return node.op == Op::Input && followed[node.index] ? signals[node.index] : fixed(node);
        },
        time);
}

/// Nothing if A turns out to be constant after all, as sin² t + cos² t is.
std::optional<Floquet> StabilityAnalyser::floquetAt(const OperatingPoint& point, const Variation& variation,
                                                    Multipliers wanted) {
    // cos² t repeats twice as often as cos t.
    double period = variation.course.period;
    for (int halving = 0; halving < 4; ++halving)
        if (courseAt(point, variation.followed, period / 2).shifted == TimeCourse::Shifted::Same)
            period /= 2;

    ModelSystem& system = systemAt(point, variation);
    const std::vector<MatrixEntry>& pattern = system.structure().pattern;
    std::vector<double> first(pattern.size());
    system.jacobian(0, point.states, first);
    bool changes = std::ranges::count(variation.followed, true) > 0;
    const auto evaluate = [&](double time, std::span<double> values) {
        system.jacobian(time, point.states, values);
        changes = changes || !std::ranges::equal(values, first, [](double now, double then) {
                      return std::abs(now - then) <= 1e-14 * std::abs(then);
                  });
    };
    // A step that starts or ends on a pulse can't pass it unseen.
    const double shortest = std::min(period, variation.course.shortestPeriod);
    std::vector<double> stops;
    if (system.structure().mayHideFeatures)
        stops =
            timesOnEveryPulse([&](ValueRange time) { return slopeRanges(point, variation.followed, time); },
                              period, shortest / 7.3);
    const auto nextStop = [&](double time) {
        const auto stop = std::ranges::upper_bound(stops, time);
        return std::min(system.nextJump(time), stop != stops.end() ? *stop : HUGE_VAL);
    };
    const std::optional<Tangent> tangent = lineariser_.tangentAt(point);
    Floquet floquet = floquetOf({point.states.size(), pattern, period, shortest, evaluate, nextStop,
                                 system.structure().mayHideFeatures},
                                tangent ? Multipliers::All : wanted);
    for (const double rate : tangent.value_or(Tangent()).pullRates)
        floquet.logs.erase(std::ranges::min_element(
            floquet.logs, {}, [&](Complex log) { return std::abs(log + rate * period); }));
    return changes ? std::optional(std::move(floquet)) : std::nullopt;
}

/// Nothing where the poles decide.
std::optional<StabilityVerdict> StabilityAnalyser::verdictOverTime(const OperatingPoint& point,
                                                                   const Variation& variation,
                                                                   Multipliers wanted) {
    // A wave of no amplitude still has its offset, which the point lacks.
    if (!variation.course.varies() && std::ranges::count(variation.followed, true) == 0)
        return std::nullopt;
    StabilityVerdict verdict{.variation = StabilityVerdict::Variation::Irregular,
                             .kind = "time-varying, so poles don't decide"};
    if (!variation.course.varies()) {
        Matrix a = systemAt(point, variation).denseJacobian(0, point.states);
        if (const auto tangent = lineariser_.tangentAt(point))
            a = tangent->restricted(a);
        verdict = verdictOfPoles(a, polesOf(a));
    } else if (variation.course.isPeriodic()) {
        try {
            auto floquet = floquetAt(point, variation, wanted);
            if (!floquet)
                return std::nullopt;
            verdict = verdictOfMultipliers(std::move(*floquet));
        } catch (const MathError& error) {
            verdict.variation = StabilityVerdict::Variation::Periodic;
            verdict.obstacle = error.what();
        }
    }
    for (std::size_t i = 0; i < variation.followed.size(); ++i)
        if (variation.followed[i])
            verdict.followedInputs.push_back(setup_.model->inputs[i].name);
    return verdict;
}

StabilityVerdict StabilityAnalyser::verdictAt(const OperatingPoint& point, Multipliers wanted) {
    if (const auto tangent = lineariser_.tangentAt(point); tangent && tangent->freeStates.empty())
        return {.stability = Stability::Stable, .growthRate = -HUGE_VAL, .kind = "held still"};
    if (lineariser_.tangentAt(point).value_or(Tangent()).hasLostRank)
        return {.kind = "a singular pose"};
    const Variation variation = variationAt(point);
    std::optional<StabilityVerdict> verdict = verdictOverTime(point, variation, wanted);
    if (!verdict) {
        const Matrix a = lineariser_.tidyStateMatrix(point);
        verdict = verdictOfPoles(a, polesOf(a));
    }
    verdict->heldInputs = variation.heldInputs;
    return std::move(*verdict);
}

std::vector<JudgedEquilibrium> judgedEquilibria(const Setup& setup, const OperatingPoint& near,
                                                const Progress& progress) {
    StabilityAnalyser analyser(setup);
    std::vector<Equilibrium> found = findEquilibria(analyser.lineariser(), near, progress);
    const auto moves = [&](const Equilibrium& each) { return !analyser.lineariser().staysAt(each.point); };
    if (!std::ranges::all_of(found, moves))
        std::erase_if(found, moves);
    std::vector<JudgedEquilibrium> judged;
    for (const Equilibrium& equilibrium : found) {
        progress.check();
        judged.push_back({equilibrium.point, analyser.verdictAt(equilibrium.point, Multipliers::Largest)});
    }
    return judged;
}

} // namespace oscilla
