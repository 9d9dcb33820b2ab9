#include "core/simulation/compile/traits.h"

#include "core/expr/calculus.h"

#include <algorithm>

namespace oscilla {
namespace {

/// By the degree in the states of each node: 0, 1, or 2 for anything else.
bool isAffineInStates(const Graph& graph, std::span<const Expr> roots) {
    std::vector<int> degrees(graph.size());
    const auto degree = [&](Expr expr) -> int& { return degrees[static_cast<std::size_t>(expr)]; };
    for (const Expr expr : graph.reachableFrom(roots)) {
        const Node& node = graph[expr];
        if (!node.dependence.states)
            continue;
        const auto [a, b, c] = node.operands;
        switch (node.op) {
        case Op::State: degree(expr) = 1; break;
        case Op::Negate: degree(expr) = degree(a); break;
        case Op::Add:
        case Op::Subtract: degree(expr) = std::max(degree(a), degree(b)); break;
        case Op::Multiply: degree(expr) = degree(a) + degree(b); break;
        case Op::Divide: degree(expr) = degree(b) == 0 ? degree(a) : 2; break;
        case Op::If: degree(expr) = degree(a) == 0 ? std::max(degree(b), degree(c)) : 2; break;
        default: degree(expr) = 2;
        }
        if (degree(expr) > 1)
            return false;
    }
    return true;
}

bool forcesHoldVelocities(const Graph& graph, std::span<const Expr> rates, std::span<const StatePair> pairs) {
    std::vector<bool> isVelocity(rates.size());
    std::vector<Expr> accelerations;
    for (const StatePair& pair : pairs) {
        isVelocity[pair.velocity] = true;
        accelerations.push_back(rates[pair.velocity]);
    }
    return std::ranges::any_of(graph.reachableFrom(accelerations), [&](Expr expr) {
        return graph[expr].op == Op::State && isVelocity[graph[expr].index];
    });
}

} // namespace

Traits traitsOf(const Model& model, const DrivenModel& driven, std::span<const double> slotValues) {
    Graph graph = driven.graph;
    std::vector<std::pair<Expr, Expr>> zeros;
    for (std::size_t i = 0; i < std::min(slotValues.size(), driven.modes.first); ++i)
        if (slotValues[i] == 0 && std::ranges::count(driven.held, i) == 0)
            zeros.emplace_back(graph.parameter(i), Graph::zero);

    std::vector<Expr> rates = driven.rates;
    rates.push_back(driven.energy ? driven.energy->power : Graph::one);
    rates = substitute(graph, rates, zeros);
    const Expr power = rates.back();
    rates.pop_back();
    // The forces of constraints hold velocities, but RATTLE finds its own.
    std::vector<Expr> unconstrained = rates;
    if (!model.reactions.empty())
        std::ranges::copy(substitute(graph, driven.typedRates, zeros), unconstrained.begin());
    const bool rubs = std::ranges::count(model.reactions, Reaction::Kind::Friction, &Reaction::kind) > 0;

    return {.affine = isAffineInStates(graph, rates),
            .autonomous = std::ranges::none_of(rates, [&](Expr rate) { return graph[rate].dependence.time; }),
            .forceDependsOnVelocity = rubs || forcesHoldVelocities(graph, unconstrained, driven.pairs),
            .varyingMass = model.varyingMass,
            .conservative = graph.constantValue(power) == 0.0};
}

Structure outlineOf(const Model& model, const DrivenModel& driven) {
    const Graph& graph = driven.graph;
    Structure outline{driven.rates.size(), driven.pairs};
    outline.switchesWithState = !switchNodesIn(graph, driven.typedRates).empty();
    outline.mayHideFeatures = outline.switchesWithState;
    outline.hasEvents = driven.ownGuardCount() > 0;
    std::vector<Expr> roots = driven.typedRates;
    for (std::size_t i = 0; i < driven.reactionRows.rows.size(); ++i) {
        const ForceRows::Row& row = driven.reactionRows.rows[i];
        outline.hasConstraints =
            outline.hasConstraints || model.reactions[i].kind != Reaction::Kind::Friction;
        for (const Expr expr : {row.measure, row.kineticLevel})
            if (graph[expr].dependence.time)
                roots.push_back(expr);
    }
    for (const Expr expr : graph.reachableFrom(roots)) {
        const Node& node = graph[expr];
        const auto isOneOf = [&](std::initializer_list<Op> ops) {
            return std::ranges::count(ops, node.op) > 0;
        };
        if (node.dependence.fixed() || operandCount(node.op) == 0)
            continue;
        // Sums and products of the variables and of waves are nowhere flat, unless they are everywhere.
        if (!isOneOf({Op::Negate, Op::Add, Op::Subtract, Op::Multiply, Op::Sin, Op::Cos}) &&
            !(node.op == Op::Divide && graph[node.operands[1]].dependence.fixed()))
            outline.mayHideFeatures = true;
        if (node.dependence.time && !node.dependence.states && isOneOf({Op::Noise, Op::Lookup}))
            outline.jumpsAtSamples = true;
        if (node.dependence.states && isOneOf({Op::Floor, Op::Mod}))
            outline.switchesWithState = true;
    }
    return outline;
}

} // namespace oscilla
