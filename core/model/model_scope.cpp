#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"
#include "core/model/model_reader.h"
#include "core/model/reading/model_builder.h"

#include <unordered_set>

namespace oscilla {

Expr rateAlong(const Model& model, Graph& graph, Expr variable) {
    const Node node = graph[variable];
    if (node.op == Op::Input && node.index >= model.inputs.size() &&
        node.index < forceIndex(model, model.reactions.size()))
        throw InputError("the force " + inQuotes(inputName(model, node.index)) +
                         " may jump, so it has no time derivative");
    if (node.op == Op::Input && node.index >= model.inputs.size())
        throw InputError("the time derivative of what a run works out beside the states is not known");
    if (node.op == Op::Input)
        return graph.apply(Op::Rate, variable);
    if (node.op == Op::State)
        return model.states[node.index].rate;
    return node.op == Op::Time ? Graph::one : Graph::zero;
}

std::optional<double> structuralValueOf(const Model& model, const Graph& graph, Expr expr) {
    if (!graph[expr].dependence.fixed())
        return std::nullopt;
    for (const Expr used : graph.reachableFrom({&expr, 1}))
        if (graph[used].op == Op::Parameter && !model.parameters[graph[used].index].structural)
            return std::nullopt;
    return evaluateOnce(graph, {&expr, 1}, listOf(model.parameters, &Parameter::value))[0];
}

std::optional<Expr> forceNamed(const Model& model, Graph& graph, std::string_view name) {
    for (std::size_t i = 0; i < model.reactions.size(); ++i)
        if (model.reactions[i].forceName() == name)
            return graph.input(forceIndex(model, i));
    return std::nullopt;
}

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
        return forceNamed(model, graph, name);
    };
    const auto names = [&model] {
        std::vector<std::string> all;
        std::unordered_set<std::string> seen;
        for (const auto& group : {namesOf(model.parameters), namesOf(model.inputs), namesOf(model.states),
                                  namesOf(model.definitions), namesOf(model.outputs),
                                  listOf(model.reactions, &Reaction::forceName)})
            for (const std::string& name : group)
                if (seen.insert(name).second)
                    all.push_back(name);
        return all;
    };
    const auto timeDerivative = [&model, &graph](Expr expr) {
        return derivativesAlong(graph, {&expr, 1},
                                [&](Expr used) { return rateAlong(model, graph, used); })[0];
    };
    return {.find = find,
            .names = names,
            .timeDerivative = timeDerivative,
            .vocabulary = model.vocabulary.get(),
            .structuralValue = [&model, &graph](Expr expr, bool) {
                return structuralValueOf(model, graph, expr);
            }};
}

std::vector<Expr> lawExprs(const Model& model) {
    std::vector<Expr> exprs;
    for (const Reaction& reaction : model.reactions)
        exprs.insert(exprs.end(),
                     {reaction.measure, reaction.restitution, reaction.kineticLevel, reaction.staticLevel});
    for (const Event& event : model.events) {
        exprs.push_back(event.when);
        for (const auto& [state, value] : event.sets)
            exprs.push_back(value);
    }
    return exprs;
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
                                      : "the input " + inQuotes(inputName(model, node.index))),
                             "Write feedback into the model's equations.");
    }
    return signal;
}

} // namespace oscilla
