#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/model/model_reader.h"
#include "core/model/reading/model_builder.h"

#include <unordered_set>

namespace oscilla {

Scope scopeOf(const Model& model, Graph& graph) {
    const auto find = [&model, &graph](const std::string& name) -> std::optional<Expr> {
        if (const auto index = indexOf(model.parameters, name))
            return graph.parameter(*index);
        if (const auto index = indexOf(model.inputs, name))
            return graph.input(*index);
        if (const auto index = indexOf(model.states, name))
            return graph.state(*index);
        for (const auto* named : {&model.definitions, &model.outputs})
            if (const auto index = indexOf(*named, name))
                return (*named)[*index].value;
        return std::nullopt;
    };
    const auto names = [&model] {
        std::vector<std::string> all;
        std::unordered_set<std::string> seen;
        for (const auto& group : {namesOf(model.parameters), namesOf(model.inputs), namesOf(model.states),
                                  namesOf(model.definitions), namesOf(model.outputs)})
            for (const std::string& name : group)
                if (seen.insert(name).second)
                    all.push_back(name);
        return all;
    };
    const auto rateOf = [&model, &graph](Expr variable) {
        const Node& node = graph[variable];
        if (node.op == Op::Input)
            throw inputHasNoDerivative(model.inputs[node.index]);
        return node.op == Op::State  ? model.states[node.index].rate
               : node.op == Op::Time ? Graph::one
                                     : Graph::zero;
    };
    return {find, names, [&graph, rateOf](Expr expr) {
                return derivativesAlong(graph, {&expr, 1}, rateOf)[0];
            }};
}

Expr parseSignalExpression(const Model& model, Graph& graph, std::string_view text, const Place& place) {
    const Expr signal = parseExpression(graph, text, scopeOf(model, graph), place);
    for (const Expr used : graph.reachableFrom({&signal, 1})) {
        const Node& node = graph[used];
        if (node.op == Op::State || node.op == Op::Input)
            throw InputError(place,
                             "a signal may hold t and parameters, but this one holds " +
                                 (node.op == Op::State
                                      ? "the state " + inQuotes(model.states[node.index].name)
                                      : "the input " + inQuotes(model.inputs[node.index].name)),
                             "Write feedback into the model's equations.");
    }
    return signal;
}

} // namespace oscilla
