#include "core/simulation/compile/typed_switches.h"

#include <algorithm>
#include <cmath>
#include <map>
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

bool isStair(const Node& node) {
    return node.op == Op::Floor || node.op == Op::Mod;
}

/// One form for a distance and its negative, and whether that is the negative.
std::pair<Expr, bool> commonForm(Graph& graph, Expr distance) {
    const bool isNegated = graph[distance].op == Op::Negate;
    if (isNegated)
        distance = graph[distance].operands[0];
    if (const Node root = graph[distance]; root.op == Op::Subtract && root.operands[0] < root.operands[1])
        return {graph.subtract(root.operands[1], root.operands[0]), !isNegated};
    return {distance, isNegated};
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
               (node.op != Op::Less && node.op != Op::LessEqual && node.op != Op::Sign && !isStair(node) &&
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
    const std::size_t limit =
        std::min(most, Graph::maxNodes / 4 / std::max<std::size_t>(graph.reachableFrom(rates).size(), 1));
    std::vector<Expr> distances = findSurfaces(graph, nodes, firstSlot);
    if (distances.size() > limit) {
        std::erase_if(nodes, [&](Expr node) { return isStair(graph[node]); });
        distances = findSurfaces(graph, nodes, firstSlot);
    }
    if (distances.size() > limit) {
        uses_.clear();
        return;
    }
    findNesting(graph);
    for (std::size_t k = 0; k < distances.size(); ++k) {
        sides_.push_back(graph.parameter(firstSlot + stairCount_ + k));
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
        Expr depth = graph.multiply(sides_[k], distances[k]);
        if (stairs_[k]) // The next step is 1 away.
            depth = graph.multiply(depth, graph.subtract(Graph::one, depth));
        const Expr aside = graph.apply(Op::If, sides_[k], depth, onSurface);
        const Expr mixed = graph.multiply(shares_[k], graph.subtract(Graph::one, shares_[k]));
        guards_.push_back(graph.apply(Op::If, slides_[k], mixed, aside));
    }
}

/// sign(v), v > 0 and v < 0 share one surface, and so do floor(x) and mod(x, 1).
std::vector<Expr> TypedSwitches::findSurfaces(Graph& graph, std::span<const Expr> nodes,
                                              std::size_t firstSlot) {
    std::vector<Expr> distances;
    std::map<Expr, std::size_t> stairOfArgument;
    uses_.clear();
    stairs_.clear();
    wholes_.clear();
    for (const Expr expr : nodes) {
        const Node node = graph[expr];
        const auto [a, b, unused] = node.operands;
        std::optional<std::size_t> stair;
        Expr whole = Graph::zero;
        Expr distance{};
        bool isReversed = false;
        if (isStair(node)) {
            const Expr argument = node.op == Op::Mod ? graph.divide(a, b) : a;
            stair = stairOfArgument.try_emplace(argument, stairOfArgument.size()).first->second;
            whole = graph.parameter(firstSlot + *stair);
            distance = graph.subtract(argument, whole);
        } else {
            std::tie(distance, isReversed) =
                commonForm(graph, node.op == Op::Sign     ? a
                                  : node.op == Op::Divide ? graph[b].operands[0]
                                                          : graph.subtract(b, a));
        }
        const auto known = std::ranges::find(distances, distance);
        uses_.push_back({expr, static_cast<std::size_t>(known - distances.begin()), isReversed,
                         factorOfSign(&graph, graph, expr).value_or(Graph::one)});
        if (known == distances.end()) {
            distances.push_back(distance);
            stairs_.push_back(stair);
            wholes_.push_back(whole);
        }
        if (distances.size() > most)
            break;
    }
    stairCount_ = stairOfArgument.size();
    return distances;
}

void TypedSwitches::findNesting(const Graph& graph) {
    for (const Use& use : uses_) {
        const Node& node = graph[use.node];
        // The factor of F*v/abs(v) does not move its surface.
        const std::vector<Expr> under =
            graph.reachableFrom(std::span(node.operands).subspan(node.op == Op::Divide ? 1 : 0));
        for (const Use& other : uses_)
            if (other.surface < use.surface && std::ranges::binary_search(under, other.node))
                nestings_.emplace(other.surface, use.surface);
    }
}

std::vector<Expr> TypedSwitches::onSides(Graph& graph, std::span<const Expr> exprs,
                                         std::optional<std::size_t> lowered) const {
    std::vector<std::pair<Expr, Expr>> held;
    for (const auto& [expr, surface, isReversed, factor] : uses_) {
        // A held side is that for the upper side of the switches inside. On their lower one it is as typed.
        if (lowered && isInside(*lowered, surface))
            continue;
        const Expr side =
            surface == lowered ? graph.constant(-1) : graph.apply(Op::Min, sides_[surface], Graph::one);
        const Expr sign = isReversed ? graph.subtract(Graph::zero, side) : side;
        const Node node = graph[expr];
        if (!isStair(node)) {
            held.emplace_back(expr, node.op == Op::Sign || node.op == Op::Divide
                                        ? graph.multiply(factor, sign)
                                        : graph.apply(node.op, Graph::zero, sign));
            continue;
        }
        Expr value = graph.add(wholes_[surface], graph.apply(Op::Min, side, Graph::zero));
        if (node.op == Op::Mod) {
            const std::vector<Expr> operands = substitute(graph, node.operands, held);
            value = graph.subtract(operands[0], graph.multiply(value, operands[1]));
        }
        held.emplace_back(expr, value);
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
