#include "core/analysis/sweep/sweep_equations.h"

#include "core/analysis/sweep/drive_period.h"
#include "core/analysis/sweep/tangent.h"
#include "core/base/text.h"
#include "core/eval/evaluator.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace oscilla {
namespace {

/// In the order of sweepColumns().
std::vector<Expr> columnExprs(SweepEquations& equations, const Model& model) {
    DrivenModel& driven = equations.driven;
    Graph& graph = driven.graph;
    std::vector<Expr> exprs{graph.time()};
    for (std::size_t i = 0; i < equations.stateCount; ++i)
        exprs.push_back(graph.state(i));
    exprs.insert(exprs.end(), driven.inputs.begin(), driven.inputs.end());
    const Columns columns(model);
    for (const std::size_t output : columns.extraOutputs)
        exprs.push_back(driven.outputs[output]);
    if (const auto& energy = driven.energy)
        exprs.insert(exprs.end(), {energy->total, graph.state(equations.workIndex()),
                                   graph.state(equations.errorIndex()), energy->kinetic, energy->potential});
    return exprs;
}

Expr parseStrobePeriod(Graph& graph, const Model& model, const std::string& text) {
    const Place place{"‹section›"};
    const auto find = [&](const std::string& name) {
        const auto index = indexOf(model.parameters, name);
        return index ? std::optional(graph.parameter(*index)) : std::nullopt;
    };
    const Expr period =
        parseExpression(graph, text, {find, [&] { return namesOf(model.parameters); }}, place);
    if (!graph[period].dependence.fixed())
        throw InputError(place, "a strobe's period may depend on parameters alone");
    return period;
}

} // namespace

std::vector<Column> sweepColumns(const Model& model) {
    Columns columns(model);
    columns.all.resize(columns.trajectoryCount + (model.energy ? 2 : 0));
    return columns.all;
}

std::vector<std::string> keptColumns(const SweepSection& section, const Model& model) {
    return section.kept.empty() ? namesOf(model.states) : section.kept;
}

SweepEquations::SweepEquations(const Setup& setup, const SweepPlan& plan)
    : driven(drive(setup)), stateCount(driven.rates.size()),
      integratedCount(plan.has(Measure::Kind::Lyapunov) ? 2 * stateCount : stateCount) {
    const Model& model = *setup.model;
    const std::vector<Column> columns = sweepColumns(model);
    const std::vector<Expr> exprs = columnExprs(*this, model);
    const auto probe = [&](const std::string& name, const Place& place) {
        const auto index = indexOf(columns, plainName(name));
        if (!index)
            throw InputError(place, "the model has no column " + inQuotes(name),
                             suggestName(name, namesOf(columns)));
        probes.push_back(exprs[*index]);
    };

    for (const Measure& measure : plan.measures)
        if (!measure.column.empty())
            probe(measure.column, {"‹measure›"});
    const auto& section = plan.section;
    if (section) {
        for (const std::string& name : keptColumns(*section, model))
            probe(name, {"‹keep›"});
        probe(section->kind == SweepSection::Kind::Strobe ? "t" : section->column, {"‹section›"});
    }
    if (section && !section->period.empty())
        periods = {parseStrobePeriod(driven.graph, model, section->period)};
    else if (section || plan.direction != Direction::None)
        periods = drivePeriods(driven);
}

double SweepEquations::period(std::span<const double> slotValues) const {
    return commonPeriod(evaluateOnce(driven.graph, periods, slotValues));
}

std::vector<double> SweepEquations::extended(std::vector<double> state) const {
    std::ranges::copy(firstDisturbance(integratedCount - stateCount), std::back_inserter(state));
    state.resize(errorIndex() + 1);
    return state;
}

bool SweepEquations::observes(std::size_t index) const {
    return std::ranges::any_of(probes, [&](Expr probe) {
        return driven.graph[probe].op == Op::State && driven.graph[probe].index == index;
    });
}

} // namespace oscilla
