#include "core/analysis/sweep/drive_period.h"

#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {

std::vector<Expr> drivePeriods(DrivenModel& driven) {
    Graph& graph = driven.graph;
    std::vector<Expr> periods;
    std::vector<Expr> roots = driven.rates;
    roots.insert(roots.end(), driven.laws.begin(), driven.laws.end());
    std::vector<Expr> noises;
    for (const Expr expr : graph.reachableFrom(roots)) {
        const Node node = graph[expr];
        if (node.op == Op::Noise)
            noises.push_back(expr);
        if ((node.op != Op::Sin && node.op != Op::Cos) || !node.dependence.time)
            continue;
        const Expr omega = derivative(graph, node.operands[0], graph.time());
        if (graph[omega].dependence.fixed())
            periods.push_back(
                graph.apply(Op::Abs, graph.divide(graph.constant(2 * std::numbers::pi), omega)));
    }
    // Noise jumps at even intervals, but never repeats.
    const std::vector<JumpTimes> holds = findJumps(graph, noises);
    for (const JumpTimes& jumps : findJumps(graph, roots))
        if (jumps.period && std::ranges::count(holds, jumps.period, &JumpTimes::period) == 0)
            periods.push_back(graph.apply(Op::Abs, *jumps.period));
    return periods;
}

double commonPeriod(std::span<const double> periods) {
    std::vector<double> proper;
    std::ranges::copy_if(periods, std::back_inserter(proper),
                         [](double period) { return period > 0 && std::isfinite(period); });
    if (proper.empty())
        return NAN;
    const double longest = std::ranges::max(proper);
    for (int multiple = 1; multiple <= 16; ++multiple) {
        const auto fits = [&](double period) {
            return std::abs(std::remainder(multiple * longest / period, 1.0)) < 1e-9;
        };
        if (std::ranges::all_of(proper, fits))
            return multiple * longest;
    }
    return longest;
}

double drivePeriod(const Setup& setup) {
    DrivenModel driven = drive(setup);
    const std::vector<Expr> periods = drivePeriods(driven);
    return commonPeriod(evaluateOnce(driven.graph, periods, slotValues(setup)));
}

} // namespace oscilla
