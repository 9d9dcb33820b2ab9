#include "core/simulation/compile/observables.h"

#include "core/model/model_reader.h"
#include "core/simulation/estimate_columns.h"

#include <algorithm>

namespace oscilla {

bool observes(const DrivenModel& driven, Tracked quantity) {
    const auto isIt = [&](Expr expr) {
        const Node& node = driven.graph[expr];
        return node.op == Op::Input && node.index == trackedIndex(driven, quantity);
    };
    return std::ranges::any_of(driven.graph.reachableFrom(driven.probes), isIt) ||
           std::ranges::any_of(driven.graph.reachableFrom(driven.guards), isIt);
}

std::vector<Expr> columnExprs(const Model& model, DrivenModel& driven) {
    std::vector<Expr> exprs{driven.graph.time()};
    for (std::size_t i = 0; i < model.states.size(); ++i)
        exprs.push_back(driven.graph.state(i));
    exprs.insert(exprs.end(), driven.inputs.begin(), driven.inputs.end());
    for (const Columns columns(model); const std::size_t output : columns.extraOutputs)
        exprs.push_back(driven.outputs[output]);
    if (driven.energy)
        exprs.insert(exprs.end(), {driven.energy->total, tracked(driven, Tracked::Work),
                                   tracked(driven, Tracked::EnergyError)});
    exprs.insert(exprs.end(), driven.forces.begin(), driven.forces.end());
    if (driven.energy)
        exprs.insert(exprs.end(), {driven.energy->kinetic, driven.energy->potential});
    exprs.insert(exprs.end(), {tracked(driven, Tracked::StepSize), tracked(driven, Tracked::StateError)});
    return exprs;
}

Scope observableScope(const Model& model, DrivenModel& driven) {
    Scope scope = scopeOf(model, driven.graph);
    scope.find = [&, own = scope.find](const std::string& name) {
        if (const auto found = own(name))
            return found;
        if (const auto state = driven.estimate.empty() ? std::nullopt : indexOf(estimateColumns(model), name))
            return std::optional(driven.estimate[*state]);
        const auto column = indexOf(Columns(model).all, name);
        return column && name != "state_error" ? std::optional(columnExprs(model, driven)[*column])
                                               : std::nullopt;
    };
    return scope;
}

} // namespace oscilla
