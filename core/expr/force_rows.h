#pragma once

#include "core/expr/calculus.h"

namespace oscilla {

/// Unknown forces λ in x' = f + Σ λⱼ rⱼ, each of which may have to hold a speed uᵢ at 0. Then
/// u' = drift + A λ, where the coupling Aᵢⱼ is ∇uᵢ · rⱼ.
struct ForceRows {
    struct Row {
        Expr measure{}; ///< Whose rate the speed is, or else the speed itself.
        Expr speed{};
        Expr drift{};
        Expr restitution{};
        Expr kineticLevel{}; ///< Without the forces.
        Expr staticLevel{};
    };

    std::vector<Row> rows;
    std::vector<Partial> gradients;                   ///< Of the speeds, by state.
    std::vector<Partial> responses;                   ///< A force's row, and the state whose rate it changes.
    std::vector<Partial> kineticSlopes, staticSlopes; ///< Of the levels, by force.

    /// Adds the address of every expression.
    void listExprs(std::vector<Expr*>& list);
};

/// Each gradient and response, by their places in those lists, that meet in a state and so add to the
/// coupling.
std::vector<std::pair<std::size_t, std::size_t>> couplingTerms(const ForceRows& rows);

/// The forces with which each row that `holds` has drift + A λ = 0, and each other one has
/// λ + `laws` λ + `offsets` = 0. The elimination is written out as nodes, so Jacobians are exact. A row that
/// depends on the others carries no force.
std::vector<Expr> solveForces(Graph& graph, const ForceRows& rows, std::span<const Expr> holds,
                              std::span<const Partial> laws, std::span<const Expr> offsets);

} // namespace oscilla
