#include "core/simulation/compile/step_graph.h"

#include "core/expr/calculus.h"

namespace oscilla {

namespace {

/// The slopes of a step so far.
struct StageExprs {
    StageExprs(Graph& owner, std::span<const Expr> rates, Expr power, Expr length)
        : graph(owner), slope(rates.begin(), rates.end()), step(length) {
        slope.push_back(power);
    }

    Expr increment(const Tableau::Row& weights, std::size_t i) {
        Expr sum = Graph::zero;
        for (std::size_t stage = 0; stage < weights.size(); ++stage)
            sum = graph.add(sum, graph.multiply(graph.constant(weights[stage]), slopes[stage][i]));
        return graph.multiply(step, sum);
    }

    Expr advanced(const Tableau::Row& weights, std::size_t i) {
        return graph.add(graph.state(i), increment(weights, i));
    }

    void addStage(const Tableau::Row& weights, Expr time) {
        std::vector<std::pair<Expr, Expr>> toStage{{graph.time(), time}};
        for (std::size_t i = 0; i + 1 < slope.size(); ++i)
            toStage.emplace_back(graph.state(i), advanced(weights, i));
        slopes.push_back(substitute(graph, slope, toStage));
    }

    Graph& graph;
    std::vector<Expr> slope; ///< At the graph's own time and states.
    Expr step;
    std::vector<std::vector<Expr>> slopes;
};

std::vector<Expr> embeddedAttempt(Graph& graph, std::span<const Expr> rates, Expr power,
                                  const Tableau& tableau) {
    const std::size_t stageCount = tableau.error.size();
    StageExprs stages(graph, rates, power, graph.input(0));
    stages.slopes.emplace_back();
    for (std::size_t i = 0; i <= rates.size(); ++i)
        stages.slopes[0].push_back(graph.input(stageCount + i));

    std::vector<Expr> exprs;
    for (std::size_t stage = 1; stage < stageCount; ++stage) {
        stages.addStage(tableau.a[stage], graph.input(stage));
        exprs.insert(exprs.end(), stages.slopes.back().begin(), stages.slopes.back().end());
    }
    for (std::size_t i = 0; i <= rates.size(); ++i)
        exprs.push_back(stages.advanced(tableau.b, i));
    for (std::size_t i = 0; i < rates.size(); ++i)
        exprs.push_back(stages.increment(tableau.error, i));
    return exprs;
}

} // namespace

std::vector<Expr> explicitStep(Graph& graph, std::span<const Expr> rates, Expr power,
                               const Tableau& tableau) {
    StageExprs stages(graph, rates, power, graph.input(stepLength));
    stages.slopes = {stages.slope};
    for (std::size_t stage = 1; stage < tableau.b.size(); ++stage) {
        const Expr lead = graph.multiply(graph.constant(tableau.c[stage]), stages.step);
        stages.addStage(tableau.a[stage],
                        tableau.c[stage] == 1 ? graph.input(stepEnd) : graph.add(graph.time(), lead));
    }
    std::vector<Expr> result;
    for (std::size_t i = 0; i < rates.size(); ++i)
        result.push_back(stages.advanced(tableau.b, i));
    result.push_back(stages.increment(tableau.b, rates.size()));
    return result;
}

std::optional<Evaluator> compileStages(const DrivenModel& driven, const Tableau& tableau) {
    constexpr std::size_t largest = 5000;
    if (driven.rates.size() > largest / 4 || explicitStepSize(driven.graph, driven.rates, tableau) > largest)
        return std::nullopt;
    Graph graph = driven.graph;
    const std::vector<Expr> results = (tableau.error.empty() ? explicitStep : embeddedAttempt)(
        graph, driven.rates, driven.energy.value_or(Energy{}).power, tableau);
    return Evaluator(graph, results);
}

std::size_t explicitStepSize(const Graph& graph, std::span<const Expr> rates, const Tableau& tableau) {
    return tableau.b.size() * (graph.reachableFrom(rates).size() + 4 * rates.size());
}

} // namespace oscilla
