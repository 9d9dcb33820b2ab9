#pragma once

#include "core/expr/calculus.h"

namespace oscilla {

struct MassSolution {
    std::vector<Expr> accelerations;
    /// Each coordinate with its pivot, in the order of elimination. A pivot lost in rounding is NaN.
    std::vector<std::pair<std::size_t, Expr>> pivots;
};

/// `pivot` is what elimination left of `diagonal`. It is trusted while it stands clear of their rounding.
Expr guardedPivot(Graph& graph, Expr pivot, Expr diagonal);

/// Solves M a = F for a symmetric M, by writing out its LDLᵀ factorisation as nodes of the graph. Zeros cost
/// nothing, a constant M is factorised once for each set of parameters, and Jacobians include dM/dq.
MassSolution solveMassSystem(Graph& graph, std::span<const Partial> mass, std::span<const Expr> forces);

} // namespace oscilla
