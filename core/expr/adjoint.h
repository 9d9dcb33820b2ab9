#pragma once

#include "core/expr/graph.h"

namespace oscilla {

/// The derivative of `self` from those of its operands. At a corner it is one of the one-sided slopes, or
/// their mean; a jump has none.
Expr chainRule(Graph& g, Expr self, const std::array<Expr, 3>& slopes);

/// The derivatives of one expression by these states. They are worked from the root down, so that all of them
/// together are only a few times as long as the expression.
std::vector<Expr> gradientByStates(Graph& graph, Expr root, std::span<const std::size_t> states);

} // namespace oscilla
