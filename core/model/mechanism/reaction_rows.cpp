#include "core/model/mechanism/reaction_rows.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/mechanism/mechanism.h"

#include <algorithm>

namespace oscilla {
namespace {

/// The derivatives by the forces, with a column a reaction.
std::vector<Partial> slopesByForce(const Model& model, Graph& graph, std::span<const Expr> exprs) {
    std::vector<Partial> slopes = jacobian(graph, exprs, Op::Input);
    std::erase_if(slopes, [&](const Partial& slope) { return slope.column < model.inputs.size(); });
    for (Partial& slope : slopes)
        slope.column -= model.inputs.size();
    return slopes;
}

} // namespace

std::optional<std::size_t> reactionForceIn(const Model& model, const Graph& graph, Expr expr) {
    if (graph[expr].dependence.inputs)
        for (const Expr used : graph.reachableFrom({&expr, 1}))
            if (graph[used].op == Op::Input && graph[used].index >= model.inputs.size())
                return graph[used].index - model.inputs.size();
    return std::nullopt;
}

ForceRows reactionRows(const Model& model, Graph& graph, std::span<const Reaction> reactions,
                       std::span<const Expr> rates) {
    std::vector<bool> isVelocity(rates.size());
    for (const StatePair& pair : model.derivation->coordinates)
        isVelocity[pair.velocity] = true;
    const auto slopeOf = [&](const Reaction& reaction, Expr expr, bool velocitiesMayChange) {
        return derivativesAlong(graph, {&expr, 1}, [&](Expr variable) {
            const Node node = graph[variable];
            if (node.op == Op::Input && node.index < model.inputs.size())
                return graph.apply(Op::Rate, variable);
            if (node.op != Op::State)
                return node.op == Op::Time ? Graph::one : Graph::zero;
            if (!(velocitiesMayChange && isVelocity[node.index]) &&
                reactionForceIn(model, graph, rates[node.index]))
                throw InputError(reaction.place,
                                 inQuotes(reaction.name) +
                                     " depends on a state whose rate holds a force or an acceleration");
            return rates[node.index];
        })[0];
    };

    ForceRows result;
    std::vector<std::pair<Expr, Expr>> noForces;
    for (const Reaction& reaction : reactions) {
        const Expr speed = reaction.kind == Reaction::Kind::Friction
                               ? reaction.measure
                               : slopeOf(reaction, reaction.measure, false);
        result.rows.push_back({reaction.measure, speed, slopeOf(reaction, speed, true), reaction.restitution,
                               reaction.kineticLevel, reaction.staticLevel});
        noForces.emplace_back(graph.input(forceIndex(model, noForces.size())), Graph::zero);
    }
    using Row = ForceRows::Row;
    result.gradients = jacobian(graph, listOf(result.rows, &Row::speed), Op::State);
    std::erase_if(result.gradients, [&](const Partial& entry) { return !isVelocity[entry.column]; });
    for (const auto& [state, force, value] : slopesByForce(model, graph, rates))
        if (isVelocity[state])
            result.responses.push_back({force, state, value});
    result.kineticSlopes = slopesByForce(model, graph, listOf(result.rows, &Row::kineticLevel));
    result.staticSlopes = slopesByForce(model, graph, listOf(result.rows, &Row::staticLevel));
    for (const auto member : {&Row::drift, &Row::kineticLevel, &Row::staticLevel}) {
        const std::vector<Expr> unforced = substitute(graph, listOf(result.rows, member), noForces);
        for (std::size_t i = 0; i < unforced.size(); ++i)
            result.rows[i].*member = unforced[i];
    }
    return result;
}

Expr isInMode(Graph& graph, Expr mode, ReactionMode wanted) {
    const Expr apart = graph.subtract(mode, graph.constant(static_cast<double>(wanted)));
    return graph.apply(Op::Less, graph.apply(Op::Abs, apart), graph.constant(0.5));
}

std::vector<Expr> reactionForces(Graph& graph, const ForceRows& rows,
                                 std::span<const ReactionPhase<Expr>> phases) {
    const auto against = [&](std::size_t row, ReactionMode mode, Expr level) {
        const auto& phase = phases[row];
        const Expr sign = graph.multiply(phase.side, phase.polarity);
        return graph.apply(Op::If, isInMode(graph, phase.mode, mode), graph.multiply(sign, level),
                           Graph::zero);
    };
    std::vector<Expr> holds, offsets;
    for (std::size_t i = 0; i < phases.size(); ++i) {
        holds.push_back(isInMode(graph, phases[i].mode, ReactionMode::Held));
        const Expr sliding = against(i, ReactionMode::Sliding, rows.rows[i].kineticLevel);
        offsets.push_back(graph.add(sliding, against(i, ReactionMode::AtLimit, rows.rows[i].staticLevel)));
    }
    std::vector<Partial> laws;
    for (const auto& [row, column, value] : rows.kineticSlopes)
        laws.push_back({row, column, against(row, ReactionMode::Sliding, value)});
    for (const auto& [row, column, value] : rows.staticSlopes)
        laws.push_back({row, column, against(row, ReactionMode::AtLimit, value)});
    return solveForces(graph, rows, holds, laws, offsets);
}

// A force works at the rate λ ∇u·v. Where it holds u at 0, ∇u·v is minus the part of u that is not of v.
Expr reactionPower(const Model& model, Graph& graph, const ForceRows& rows, std::span<const Expr> forces) {
    std::vector<std::pair<Expr, Expr>> atRest;
    for (const StatePair& pair : model.derivation->coordinates)
        atRest.emplace_back(graph.state(pair.velocity), Graph::zero);
    const std::vector<Expr> carried = substitute(graph, listOf(rows.rows, &ForceRows::Row::speed), atRest);
    std::vector<Expr> terms;
    for (std::size_t i = 0; i < forces.size(); ++i) {
        const Expr speed =
            model.reactions[i].kind == Reaction::Kind::Friction ? rows.rows[i].speed : Graph::zero;
        terms.push_back(graph.multiply(forces[i], graph.subtract(speed, carried[i])));
    }
    return balancedSum(graph, terms);
}

} // namespace oscilla
