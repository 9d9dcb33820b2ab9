#include "core/analysis/branches/equations/field_equations.h"

#include "core/analysis/sweep/drive_period.h"
#include "core/analysis/sweep/sweep_equations.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

using Substitutions = std::vector<std::pair<Expr, Expr>>;

/// Values inside the range, at which nothing is 0 by chance.
std::array<double, 3> probedValues(const BranchPlan& plan) {
    return {std::lerp(plan.from, plan.to, 0.4142), std::lerp(plan.from, plan.to, 0.7321),
            std::lerp(plan.from, plan.to, 0.2361)};
}

/// Each slot as its number, or as a + b p with p the graph's first parameter.
Substitutions slotsInTermsOfValue(Graph& graph, Setup setup, const BranchPlan& plan) {
    const std::array values = probedValues(plan);
    std::array<std::vector<double>, 3> slots;
    for (std::size_t k = 0; k < values.size(); ++k) {
        setValue(setup, plan.name, values[k], {"‹vary›"});
        slots[k] = slotValues(setup);
    }
    Substitutions substitutions;
    for (std::size_t i = 0; i < slots[0].size(); ++i) {
        Expr slot = graph.constant(slots[0][i]);
        if (slots[0][i] != slots[1][i] && !std::isnan(slots[0][i])) {
            const double factor = slots[0][i] / values[0];
            if (!(std::abs(factor * values[2] - slots[2][i]) <= 1e-13 * std::abs(slots[2][i])))
                throw InputError({"‹vary›"}, "the equations have no exact derivative by " + plan.name,
                                 "A sweep can vary it.");
            slot = graph.multiply(graph.constant(factor), graph.parameter(0));
        }
        substitutions.emplace_back(graph.parameter(i), slot);
    }
    return substitutions;
}

/// Whether the rates, of t and the first parameter, are the same after this share of the period.
bool repeatsAfter(double share, Evaluator& ratesAndPeriod, const BranchPlan& plan,
                  std::span<const double> near) {
    const std::vector<double> state = unevenlyMoved(near);
    const auto at = [&](double time) {
        std::vector<double> results(state.size() + 1);
        ratesAndPeriod.evaluate(time, state, {}, results);
        return results;
    };
    for (const double value : probedValues(plan)) {
        ratesAndPeriod.setParameters({&value, 1});
        const double period = at(0).back();
        std::vector<double> sizes(state.size());
        std::vector<double> gaps(state.size());
        for (int sample = 0; sample < 61; ++sample) {
            const double phase = (sample + 0.318) / 61;
            const std::vector<double> first = at(phase * period);
            for (const double shifts : {1, 7, 331, 100'003}) {
                const std::vector<double> later = at((phase + shifts * share) * period);
                for (std::size_t i = 0; i < state.size(); ++i) {
                    sizes[i] = std::fmax(sizes[i], std::abs(first[i]));
                    gaps[i] = std::fmax(gaps[i], std::abs(later[i] - first[i]) / (10 + shifts));
                }
            }
        }
        for (std::size_t i = 0; i < state.size(); ++i)
            if (gaps[i] > 1e-11 * sizes[i])
                return false;
    }
    return true;
}

/// In terms of the first parameter; nothing if the rates don't repeat.
std::optional<Expr> periodOfDrive(DrivenModel& driven, const BranchPlan& plan, std::span<const double> near) {
    Graph& graph = driven.graph;
    const std::vector<Expr> periods = drivePeriods(driven);
    const std::vector<double> lengths = evaluateOnce(graph, periods, probedValues(plan));
    const double common = commonPeriod(lengths);
    if (std::isnan(common))
        return std::nullopt;
    const auto some = std::ranges::find_if(lengths, [](double length) { return std::isnormal(length); });
    const Expr period =
        graph.multiply(graph.constant(std::round(common / *some)), periods[some - lengths.begin()]);
    std::vector<Expr> roots = driven.rates;
    roots.push_back(period);
    Evaluator evaluator(graph, roots, Engine::Tape);
    if (!repeatsAfter(1, evaluator, plan, near))
        return std::nullopt;
    // The square of a sine has half its period. A pulse could hide between the samples, and so has no say.
    const bool halves = findJumps(graph, driven.rates).empty() && repeatsAfter(0.5, evaluator, plan, near);
    return halves ? graph.multiply(graph.constant(0.5), period) : period;
}

} // namespace

bool FieldEquations::holdsValue() const {
    return std::ranges::any_of(graph.reachableFrom(rates), [&](Expr expr) {
        return graph[expr].op == Op::State && graph[expr].index == rates.size();
    });
}

bool FieldEquations::isLinear() const {
    Graph scratch = graph;
    std::vector<Expr> slopes;
    for (const Partial& partial : jacobian(scratch, rates, Op::State))
        if (partial.column < rates.size())
            slopes.push_back(partial.value);
    return std::ranges::none_of(scratch.reachableFrom(slopes), [&](Expr expr) {
        return scratch[expr].op == Op::State && scratch[expr].index < rates.size();
    });
}

std::vector<double> unevenlyMoved(std::span<const double> state, int seed) {
    std::vector<double> moved(state.begin(), state.end());
    for (std::size_t i = 0; i < moved.size(); ++i) {
        const double angle = seed + 1.3 * static_cast<double>(i);
        moved[i] += (std::abs(moved[i]) < 1e-14 ? 0.1 : 0.1 * moved[i]) * (1 + 0.9 * std::sin(angle * angle));
    }
    return moved;
}

FieldEquations fieldEquations(const Setup& given, const BranchPlan& plan, std::span<const double> near) {
    Setup setup = given;
    setValue(setup, plan.name, probedValues(plan)[0], {"‹vary›"});
    SweepPlan observation;
    if (plan.measure) {
        observation.measures = {*plan.measure};
        setup = instrumented(std::move(setup), observation);
    }
    DrivenModel driven = drive(setup);
    Graph& graph = driven.graph;
    const Substitutions slots = slotsInTermsOfValue(graph, setup, plan);
    driven.rates = substitute(graph, driven.rates, slots);
    driven.laws.clear();

    FieldEquations equations;
    std::vector<Expr> exprs = driven.rates;
    exprs.push_back(plan.measure ? substitute(graph, driven.probes, slots).front() : Graph::zero);
    if (graph[exprs.back()].dependence.inputs)
        throw InputError({"‹measure›"},
                         inQuotes(plan.measure->column) + " belongs to a run, and has no value on a branch");

    const Expr value = graph.state(driven.rates.size());
    Substitutions toPhase{{graph.parameter(0), value}};
    if (std::ranges::any_of(driven.rates, [&](Expr rate) { return graph[rate].dependence.time; })) {
        const std::optional<Expr> period = periodOfDrive(driven, plan, near);
        equations.repeats = period.has_value();
        if (period) {
            equations.period = substitute(graph, {&*period, 1}, toPhase).front();
            toPhase.emplace_back(graph.time(), graph.multiply(*equations.period, graph.time()));
        }
    }
    exprs = substitute(graph, exprs, toPhase);
    equations.observed = exprs.back();
    exprs.pop_back();
    for (const Expr rate : exprs)
        equations.rates.push_back(graph.multiply(equations.period.value_or(Graph::one), rate));
    equations.graph = std::move(graph);
    return equations;
}

} // namespace oscilla
