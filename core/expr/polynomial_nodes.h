#pragma once

#include "core/expr/polynomial.h"

#include <unordered_set>

namespace oscilla {

/// The polynomial as nodes, written as one would by hand: numbers, parameters, variables and then functions
/// in each term, and the parameters of like terms gathered in brackets. `named` atoms count as symbols.
Expr nodesOf(Graph& graph, const Polynomial& polynomial, const std::unordered_set<Expr>& named);

} // namespace oscilla
