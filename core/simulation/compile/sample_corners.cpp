#include "core/simulation/compile/sample_corners.h"

#include "core/expr/calculus.h"
#include "core/expr/curve.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace oscilla {

std::vector<std::pair<Expr, Expr>> timedLookups(Graph& graph, std::span<const Expr> roots) {
    std::vector<std::pair<Expr, Expr>> lookups;
    if (graph.curves().empty())
        return lookups;
    std::set<std::pair<Expr, Expr>> seen;
    for (const Expr expr : graph.reachableFrom(roots)) {
        const Node node = graph[expr];
        if (node.op != Op::Lookup || !node.dependence.time || node.dependence.states ||
            node.dependence.inputs || !seen.emplace(node.operands[0], node.operands[1]).second)
            continue;
        const Expr slope = derivative(graph, node.operands[0], graph.time());
        if (derivative(graph, slope, graph.time()) == Graph::zero)
            lookups.emplace_back(expr, slope);
    }
    return lookups;
}

SampleCorners::SampleCorners(Graph& graph, std::span<const Expr> roots) {
    std::vector<Expr> lines;
    for (const auto& [lookup, slope] : timedLookups(graph, roots)) {
        curves_.push_back(graph.curveOf(graph[lookup]).curve);
        lines.insert(lines.end(), {graph[lookup].operands[0], slope});
    }
    if (!lines.empty())
        lines_ = Evaluator(graph, lines, Engine::Tape);
    values_.resize(lines.size());
}

double SampleCorners::next(double time) {
    double next = HUGE_VAL;
    lines_.evaluate(time, {}, {}, values_);
    for (std::size_t k = 0; k < curves_.size(); ++k) {
        const double now = values_[2 * k];
        const double slope = values_[2 * k + 1];
        if (slope == 0 || !std::isfinite(now + slope))
            continue;
        const std::vector<double>& x = curves_[k]->x();
        const std::ptrdiff_t onward = slope > 0 ? 1 : -1;
        // A sample that only rounding keeps ahead is the one that was just reached.
        const double passed = now + static_cast<double>(onward) * 0x1p-51 * std::abs(now);
        auto i = static_cast<std::ptrdiff_t>(curves_[k]->countUpTo(passed)) - (slope < 0);
        for (; i >= 0 && i < std::ssize(x); i += onward)
            if (const double corner = time + (x[i] - now) / slope; corner > time) {
                next = std::min(next, corner);
                break;
            }
    }
    return next;
}

} // namespace oscilla
