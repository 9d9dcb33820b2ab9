#pragma once

#include "core/expr/force_rows.h"
#include "core/model/model.h"

// The forces of constraints, contacts and friction, for as long as none of them changes its mode.
namespace oscilla {

/// A reaction's discrete state, as numbers or as expressions.
template <class Value>
struct ReactionPhase {
    Value mode{};
    Value side{};     ///< The sign of the slip that friction acts against.
    Value polarity{}; ///< The sign of a level that follows a force.

    bool operator==(const ReactionPhase&) const = default;
};

/// A reaction whose force stands in the expression, which is of the model's graph or a copy.
std::optional<std::size_t> reactionForceIn(const Model& model, const Graph& graph, Expr expr);

/// The rows of these reactions, which are the model's. They and the `rates` may have their inputs put in;
/// inputs that remain count as constant. Throws InputError if a measure depends on a force.
ForceRows reactionRows(const Model& model, Graph& graph, std::span<const Reaction> reactions,
                       std::span<const Expr> rates);

/// 1 in that mode, and otherwise 0.
Expr isInMode(Graph& graph, Expr mode, ReactionMode wanted);

std::vector<Expr> reactionForces(Graph& graph, const ForceRows& rows,
                                 std::span<const ReactionPhase<Expr>> phases);

/// The rate at which the forces do work: friction's, and that of walls and constraints that move.
Expr reactionPower(const Model& model, Graph& graph, const ForceRows& rows, std::span<const Expr> forces);

} // namespace oscilla
