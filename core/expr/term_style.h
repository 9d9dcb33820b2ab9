#pragma once

#include "core/expr/graph.h"

#include <unordered_set>

namespace oscilla {

/// What a model's names mean for the way in which its terms are written.
struct TermStyle {
    std::unordered_set<Expr> named; ///< Parts that stay whole, and count as one symbol.
    std::unordered_map<Expr, int>
        precedence; ///< Of the parameters in a term: the highest first. By default 0.
};

} // namespace oscilla
