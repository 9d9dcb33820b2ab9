#include "core/simulation/step_graph.h"

#include "core/expr/calculus.h"

namespace oscilla {

StepExprs explicitStep(Graph& graph, std::span<const Expr> rates, Expr power, const Tableau& tableau) {
    const Expr step = graph.input(stepLength);
    std::vector<Expr> first(rates.begin(), rates.end());
    first.push_back(power);
    std::vector<std::vector<Expr>> slopes{first};

    const auto increment = [&](const Tableau::Row& weights, std::size_t i) {
        Expr sum = Graph::zero;
        for (std::size_t stage = 0; stage < weights.size(); ++stage)
            sum = graph.add(sum, graph.multiply(graph.constant(weights[stage]), slopes[stage][i]));
        return graph.multiply(step, sum);
    };
    const auto advanced = [&](const Tableau::Row& weights, std::size_t i) {
        return graph.add(graph.state(i), increment(weights, i));
    };

    for (std::size_t stage = 1; stage < tableau.b.size(); ++stage) {
        const double node = tableau.c[stage];
        const Expr time = node == 1 ? graph.input(stepEnd)
                                    : graph.add(graph.time(), graph.multiply(graph.constant(node), step));
        std::vector<std::pair<Expr, Expr>> toStage{{graph.time(), time}};
        for (std::size_t i = 0; i < rates.size(); ++i)
            toStage.emplace_back(graph.state(i), advanced(tableau.a[stage], i));
        slopes.push_back(substitute(graph, first, toStage));
    }

    StepExprs result;
    for (std::size_t i = 0; i < rates.size(); ++i)
        result.state.push_back(advanced(tableau.b, i));
    result.work = increment(tableau.b, rates.size());
    return result;
}

std::size_t explicitStepSize(const Graph& graph, std::span<const Expr> rates, const Tableau& tableau) {
    return tableau.b.size() * (graph.reachableFrom(rates).size() + 4 * rates.size());
}

} // namespace oscilla
