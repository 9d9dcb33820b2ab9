#include "core/io/script/script_loop.h"

#include "core/expr/calculus.h"
#include "core/simulation/estimate_columns.h"

namespace oscilla {
namespace {

Expr addScriptState(Model& model, std::string name) {
    while (indexOf(model.parameters, name) || indexOf(model.states, name) || indexOf(model.inputs, name) ||
           indexOf(model.definitions, name) || indexOf(model.outputs, name))
        name += '_';
    model.states.emplace_back().name = name;
    return model.graph.state(model.states.size() - 1);
}

} // namespace

ScriptLoop::ScriptLoop(const Setup& closed)
    : setup(closed), ownStates(closed.model->states.size()), inputs(closed.inputs.size()),
      sample(closed.controller->loop.sample) {
    const Controller& controller = *closed.controller;
    const auto model = std::make_shared<Model>(*closed.model);
    Graph& graph = model->graph;
    const LoopNumbers numbers(controller);
    const auto variable = [&](const std::string& name) { return addScriptState(*model, name); };
    const LoopEquations equations = loopEquations(*closed.model, graph, numbers, {.variable = variable});

    std::vector<std::pair<Expr, Expr>> atStart;
    for (std::size_t i = 0; i < ownStates; ++i) {
        sampled.push_back(graph.state(i));
        atStart.emplace_back(graph.state(i), closed.initial[i] ? graph.constant(*closed.initial[i])
                                                               : model->states[i].initial);
    }
    atStart.emplace_back(graph.time(), Graph::zero);
    for (const LoopVariable& kept : equations.memory) {
        State& state = model->states[graph[kept.now].index];
        state.initial = substitute(graph, {&kept.start, 1}, atStart)[0];
        state.rate = sample > 0 ? Graph::zero : kept.next;
    }
    const std::vector<Column> columns = estimateColumns(*closed.model);
    for (std::size_t i = 0; i < equations.estimate.size(); ++i)
        estimate.push_back({columns[i].name, equations.estimate[i]});
    for (std::size_t row = 0; row < controller.actuators.size(); ++row)
        inputs[controller.actuators[row]] = equations.commands[0][row];

    if (sample > 0)
        addSampling(*model, numbers, equations);
    setup.model = model;
    setup.initial.resize(model->states.size());
    setup.controller.reset();
}

void ScriptLoop::addSampling(Model& model, const LoopNumbers& numbers, const LoopEquations& equations) {
    const Controller& controller = numbers.controller;
    Graph& graph = model.graph;
    const Expr taken = addScriptState(model, "samples_taken");
    // A row's time may round to just before the sample that it stands for.
    const auto isDue = [&](double offset) {
        const Expr time = graph.add(graph.multiply(graph.constant(sample), taken), graph.constant(offset));
        return graph.apply(Op::LessEqual, time, graph.multiply(graph.constant(1 + 1e-12), graph.time()));
    };
    const auto atSample = [&](Expr next, Expr otherwise) {
        return graph.apply(Op::If, isDue(0), next, otherwise);
    };
    for (const LoopVariable& kept : equations.memory)
        sampled.push_back(atSample(kept.next, kept.now));
    sampled.push_back(graph.add(taken, isDue(0)));
    const auto [whole, rest] = numbers.delay;
    for (std::size_t row = 0; row < controller.actuators.size(); ++row) {
        const std::size_t input = controller.actuators[row];
        const Expr held = addScriptState(model, model.inputs[input].name + "_held");
        model.states.back().initial = graph.constant(controller.setPoint.inputs[input]);
        inputs[input] = held;
        sampled.push_back(atSample(
            equations.commands[whole + (rest > 0 ? 1 : 0)][row],
            rest > 0 ? graph.apply(Op::If, isDue(rest - sample), equations.commands.back()[row], held)
                     : held));
    }
    firstTimes = rest > 0 ? std::vector{0.0, rest} : std::vector{0.0};
}

} // namespace oscilla
