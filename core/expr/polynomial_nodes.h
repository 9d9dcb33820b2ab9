#pragma once

#include "core/expr/polynomial.h"

#include <unordered_set>

namespace oscilla {

/// What a model's names mean for the way in which its terms are written.
struct TermStyle {
    std::unordered_set<Expr> named; ///< Parts that stay whole, and count as one symbol.
    std::unordered_map<Expr, int>
        precedence; ///< Of the parameters in a term: the highest first. By default 0.
};

/// The polynomial as nodes, written as one would by hand: numbers, parameters, variables and then functions
/// in each term, and the parameters of like terms gathered in brackets.
Expr nodesOf(Graph& graph, const Polynomial& polynomial, const TermStyle& style);

} // namespace oscilla
