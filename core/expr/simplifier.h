#pragma once

#include "core/expr/graph.h"

#include <unordered_set>

namespace oscilla {

/// Rewrites expressions by multiplying out and collecting terms, with sin² + cos² = 1 and the angle sums. All
/// calls share one allowance of work; an expression that is too large for it comes back as it is.
class Simplifier {
public:
    explicit Simplifier(Graph& graph) : graph_(graph) {}

    /// Marks a named part, which is left whole where that is shorter.
    void keep(Expr named);
    bool keeps(Expr expr) const { return kept_.contains(expr); }

    /// For evaluation: without the terms that cancel, unless that form takes more operations.
    Expr cancelled(Expr expr);

    /// For reading: the shortest of several forms. Guards against singular points are left out.
    Expr readable(Expr expr);

private:
    Graph& graph_;
    std::unordered_set<Expr> kept_;
    std::size_t allowance_ = 1'500'000;
};

} // namespace oscilla
