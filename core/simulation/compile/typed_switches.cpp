#include "core/simulation/compile/typed_switches.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace oscilla {
namespace {

std::vector<Expr> ratesOfChange(Graph& graph, std::span<const Expr> exprs, std::span<const Expr> rates) {
    return derivativesAlong(graph, exprs, [&](Expr variable) {
        const Node node = graph[variable];
        return node.op == Op::State ? rates[node.index] : node.op == Op::Time ? Graph::one : Graph::zero;
    });
}

/// A product with one factor taken out; nothing if it has no such factor.
std::optional<Expr> withoutFactor(Graph* graph, const Graph& nodes, Expr product, Expr factor,
                                  int depth = 0) {
    const Node node = nodes[product];
    if (product == factor)
        return Graph::one;
    const int factors = node.op == Op::Multiply ? 2 : node.op == Op::Negate || node.op == Op::Divide ? 1 : 0;
    for (int k = 0; k < factors && depth < 6; ++k)
        if (const auto rest = withoutFactor(graph, nodes, node.operands[k], factor, depth + 1)) {
            std::array operands = node.operands;
            operands[k] = *rest;
            return graph ? graph->apply(node.op, operands[0], operands[1]) : product;
        }
    return std::nullopt;
}

/// F*v/abs(v) is F*sign(v). With no `graph` to build that F in, this only tells whether the node has that
/// form.
std::optional<Expr> factorOfSign(Graph* graph, const Graph& nodes, Expr expr) {
    const Node node = nodes[expr];
    if (node.op != Op::Divide || nodes[node.operands[1]].op != Op::Abs ||
        !nodes[node.operands[1]].dependence.states)
        return std::nullopt;
    return withoutFactor(graph, nodes, node.operands[0], nodes[node.operands[1]].operands[0]);
}

} // namespace

std::vector<Expr> switchNodesIn(const Graph& graph, std::span<const Expr> rates) {
    std::vector<Expr> used = graph.reachableFrom(rates);
    // if(c, value, NaN) marks where a value has no meaning, as for a singular mass matrix.
    std::set<Expr> domainTests;
    for (const Expr expr : used)
        if (const Node& node = graph[expr];
            node.op == Op::If && std::isnan(graph.constantValue(node.operands[2]).value_or(0)))
            domainTests.insert(node.operands[0]);
    std::erase_if(used, [&](Expr expr) {
        const Node& node = graph[expr];
        return !node.dependence.states ||
               (node.op != Op::Less && node.op != Op::LessEqual && node.op != Op::Sign &&
                !factorOfSign(nullptr, graph, expr)) ||
               domainTests.contains(expr);
    });
    return used;
}

TypedSwitches::TypedSwitches(Graph& graph, std::span<const Expr> typedRates, std::span<const Expr> rates,
                             std::size_t firstSlot) {
    // One that holds a reaction's force is another node by now, and is not located.
    std::vector<Expr> nodes = switchNodesIn(graph, typedRates);
    std::erase_if(nodes, [&](Expr node) { return graph[node].dependence.inputs; });
    std::vector<Expr> distances = findSurfaces(graph, nodes);
    if (distances.size() > most ||
        distances.size() * graph.reachableFrom(rates).size() > Graph::maxNodes / 4) {
        uses_.clear();
        return;
    }
    for (std::size_t k = 0; k < distances.size(); ++k) {
        sides_.push_back(graph.parameter(firstSlot + k));
        slides_.push_back(graph.apply(Op::Less, Graph::one, sides_[k]));
    }
    distances = onSides(graph, distances);
    const std::vector<Expr> upper = onSides(graph, rates);
    const std::vector<Expr> upperDrifts = ratesOfChange(graph, distances, upper);
    rows_.gradients = jacobian(graph, distances, Op::State);
    for (std::size_t k = 0; k < distances.size(); ++k) {
        rows_.rows.push_back({distances[k], distances[k], upperDrifts[k]});
        const std::vector<Expr> changes = jumps(graph, rates, upper, k);
        for (std::size_t state = 0; state < changes.size(); ++state)
            if (changes[state] != Graph::zero)
                rows_.responses.push_back({k, state, changes[state]});
    }
    shares_ = solveForces(graph, rows_, slides_, {}, std::vector<Expr>(distances.size()));

    const std::vector<Expr> drifts = ratesOfChange(graph, distances, located(graph, rates));
    for (std::size_t k = 0; k < distances.size(); ++k) {
        rows_.rows[k].drift = drifts[k];
        const Expr onSurface = graph.negate(graph.apply(Op::Abs, distances[k]));
        const Expr aside = graph.apply(Op::If, sides_[k], graph.multiply(sides_[k], distances[k]), onSurface);
        const Expr mixed = graph.multiply(shares_[k], graph.subtract(Graph::one, shares_[k]));
        guards_.push_back(graph.apply(Op::If, slides_[k], mixed, aside));
    }
}

/// sign(v), v > 0 and v < 0 share one surface.
std::vector<Expr> TypedSwitches::findSurfaces(Graph& graph, std::span<const Expr> nodes) {
    std::vector<Expr> distances;
    for (const Expr expr : nodes) {
        const Node node = graph[expr];
        Expr distance = node.op == Op::Sign     ? node.operands[0]
                        : node.op == Op::Divide ? graph[node.operands[1]].operands[0]
                                                : graph.subtract(node.operands[1], node.operands[0]);
        bool isReversed = graph[distance].op == Op::Negate;
        if (isReversed)
            distance = graph[distance].operands[0];
        if (const Node root = graph[distance];
            root.op == Op::Subtract && root.operands[0] < root.operands[1]) {
            distance = graph.subtract(root.operands[1], root.operands[0]);
            isReversed = !isReversed;
        }
        const auto known = std::ranges::find(distances, distance);
        uses_.push_back({expr, static_cast<std::size_t>(known - distances.begin()), isReversed,
                         factorOfSign(&graph, graph, expr).value_or(Graph::one)});
        if (known == distances.end())
            distances.push_back(distance);
        if (distances.size() > most)
            break;
    }
    return distances;
}

std::vector<Expr> TypedSwitches::onSides(Graph& graph, std::span<const Expr> exprs,
                                         std::optional<std::size_t> lowered) const {
    std::vector<std::pair<Expr, Expr>> held;
    for (const auto& [node, surface, isReversed, factor] : uses_) {
        const Expr side =
            surface == lowered ? graph.constant(-1) : graph.apply(Op::Min, sides_[surface], Graph::one);
        const Expr sign = isReversed ? graph.subtract(Graph::zero, side) : side;
        const Op op = graph[node].op;
        held.emplace_back(node, op == Op::Sign || op == Op::Divide ? graph.multiply(factor, sign)
                                                                   : graph.apply(op, Graph::zero, sign));
    }
    return substitute(graph, exprs, held);
}

std::vector<Expr> TypedSwitches::jumps(Graph& graph, std::span<const Expr> exprs, std::span<const Expr> upper,
                                       std::size_t surface) const {
    std::vector<Expr> changes = onSides(graph, exprs, surface);
    for (std::size_t i = 0; i < changes.size(); ++i)
        changes[i] = graph.apply(Op::If, slides_[surface], graph.subtract(changes[i], upper[i]), Graph::zero);
    return changes;
}

std::vector<Expr> TypedSwitches::located(Graph& graph, std::span<const Expr> exprs) const {
    if (uses_.empty())
        return {exprs.begin(), exprs.end()};
    const std::vector<Expr> upper = onSides(graph, exprs);
    std::vector<Expr> mixed = upper;
    for (std::size_t k = 0; k < shares_.size(); ++k) {
        const std::vector<Expr> changes = jumps(graph, exprs, upper, k);
        for (std::size_t i = 0; i < mixed.size(); ++i)
            mixed[i] = graph.add(mixed[i], graph.multiply(shares_[k], changes[i]));
    }
    return mixed;
}

} // namespace oscilla
