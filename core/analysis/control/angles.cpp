#include "core/analysis/control/angles.h"

#include "core/eval/evaluator.h"

#include <cmath>
#include <numbers>

namespace oscilla {

std::vector<std::string> periodicStates(const Setup& setup) {
    const Model& model = *setup.model;
    const std::size_t n = model.states.size();
    const std::vector<Expr> roots = exprsOf(model.states, &State::rate);
    Evaluator evaluator(model.graph, roots, Engine::Tape);
    evaluator.setParameters(setup.parameters);
    std::size_t inputCount = 0;
    for (const Expr expr : model.graph.reachableFrom(roots))
        if (const Node& node = model.graph[expr]; node.op == Op::Input)
            inputCount = std::max<std::size_t>(inputCount, node.index + 1);

    // At points with nothing special about them, a whole turn changes nothing and a part of one does.
    const auto changes = [&](std::size_t state, double shift) {
        std::vector<double> states(n), inputs(inputCount), before(n), after(n);
        for (const double phase : {0.3, 1.9, 4.1}) {
            for (std::size_t i = 0; i < n; ++i)
                states[i] = 0.7 + 0.5 * std::sin(phase + static_cast<double>(i * i));
            for (std::size_t i = 0; i < inputCount; ++i)
                inputs[i] = 0.7 + 0.5 * std::cos(phase + static_cast<double>(i));
            states[state] -= phase;
            evaluator.evaluate(phase, states, inputs, before);
            states[state] += shift;
            evaluator.evaluate(phase, states, inputs, after);
            for (std::size_t i = 0; i < n; ++i)
                if (!(std::abs(after[i] - before[i]) <= 1e-10 * std::abs(before[i])))
                    return true;
        }
        return false;
    };
    std::vector<std::string> names;
    for (std::size_t i = 0; i < n; ++i)
        if (!changes(i, 2 * std::numbers::pi) && changes(i, 1))
            names.push_back(model.states[i].name);
    return names;
}

} // namespace oscilla
