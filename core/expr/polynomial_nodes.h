#pragma once

#include "core/expr/polynomial.h"
#include "core/expr/term_style.h"

namespace oscilla {

/// The polynomial as nodes, written as one would by hand: numbers, parameters, variables and then functions
/// in each term, and the parameters of like terms gathered in brackets.
Expr nodesOf(Graph& graph, const Polynomial& polynomial, const TermStyle& style);

} // namespace oscilla
