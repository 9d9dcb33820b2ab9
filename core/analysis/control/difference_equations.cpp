#include "core/analysis/control/difference_equations.h"

#include "core/base/number_text.h"
#include "core/expr/formula_text.h"
#include "core/simulation/loop/loop_equations.h"

#include <algorithm>
#include <map>
#include <set>

namespace oscilla {
namespace {

/// What the equations call the model's quantities at sample k.
std::map<Expr, std::string> sampledNames(const Model& model, Graph& graph, const Loop& loop) {
    std::map<Expr, std::string> names{{graph.time(), "t[k]"}};
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        names.emplace(graph.parameter(i), model.parameters[i].name);
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        names.emplace(graph.input(i), model.inputs[i].name + "_acting[k]");
    for (const std::string& name : measurableNames(model))
        if (const Expr value = measurableExpr(model, graph, name);
            indexOf(model.states, name) || std::ranges::count(loop.sensors, name) > 0)
            names.emplace(value, name + "[k]");
    return names;
}

/// Of what the controller keeps, only that which the results come to read.
std::set<Expr> memoryReadBy(std::vector<Expr> results, const Graph& graph, const LoopEquations& equations) {
    std::set<Expr> read;
    for (std::size_t before = 0; before != results.size();) {
        before = results.size();
        for (const Expr expr : graph.reachableFrom(results))
            if (const auto kept = std::ranges::find(equations.memory, expr, &LoopVariable::now);
                kept != equations.memory.end() && read.insert(expr).second)
                results.push_back(kept->next);
    }
    return read;
}

} // namespace

std::string differenceEquations(const Setup& setup) {
    const Model& model = *setup.model;
    Controller controller = *setup.controller;
    const Loop& loop = controller.loop;
    controller.loop.noise.clear(); // That is the sensors' doing.
    Graph graph = model.graph;
    std::map<Expr, std::string> names = sampledNames(model, graph, loop);
    std::size_t count = model.states.size();
    const auto variable = [&](const std::string& name) {
        return names.emplace(graph.state(count++), name + "[k]").first->first;
    };
    const LoopNumbers numbers(controller);
    const LoopEquations equations = loopEquations(model, graph, numbers, {.variable = variable});

    Notation notation{.maxLength = Graph::maxNodes};
    notation.symbolOf = [&](Expr expr) -> std::optional<Formula> {
        if (const auto found = names.find(expr); found != names.end())
            return Formula::symbol(found->second);
        const auto wrapped = equations.wrapped.find(expr);
        if (wrapped == equations.wrapped.end())
            return std::nullopt;
        return Formula::call("wrap", {formulaOf(graph, wrapped->second, notation)});
    };
    std::string lines;
    const auto define = [&](const std::string& name, Expr value) {
        lines += name + " = " + textOf(formulaOf(graph, value, notation)) + "\n";
        if (operandCount(graph[value].op) > 0)
            names.emplace(value, name);
    };
    const std::vector<Expr>& results = equations.commands[0];
    for (std::size_t i = 0; i < equations.estimate.size(); ++i)
        define(model.states[i].name + "_hat[k]",
               std::ranges::find(equations.memory, equations.estimate[i], &LoopVariable::now)->next);
    for (std::size_t row = 0; row < results.size(); ++row)
        define(model.inputs[controller.actuators[row]].name + "[k]", results[row]);

    const std::set<Expr> read = memoryReadBy(results, graph, equations);
    std::string starts;
    for (const LoopVariable& kept : equations.memory) {
        if (!read.contains(kept.now))
            continue;
        std::string start = textOf(formulaOf(graph, kept.start, notation));
        for (std::size_t at = 0; (at = start.find("[k]", at)) != std::string::npos;)
            start[++at] = '0';
        starts += kept.name + "[0] = " + start + "\n";
        lines += kept.name + "[k+1] = " + textOf(formulaOf(graph, kept.next, notation)) + "\n";
    }
    return starts + "# At each sample k, " + exactText(loop.sample) + " s apart" +
           (loop.delay > 0 ? "; a command acts " + exactText(loop.delay) + " s later" : "") + ":\n" + lines;
}

} // namespace oscilla
