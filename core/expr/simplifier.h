#pragma once

#include "core/expr/polynomial_nodes.h"

namespace oscilla {

/// Rewrites expressions by multiplying out and collecting terms, with sin² + cos² = 1 and the angle sums. All
/// calls share one allowance of work; an expression that is too large for it comes back as it is.
class Simplifier {
public:
    explicit Simplifier(Graph& graph) : graph_(graph) {}

    /// Marks a named part, which is left whole where that is shorter.
    void keep(Expr named);
    bool keeps(Expr expr) const { return style_.named.contains(expr); }
    void setPrecedence(Expr parameter, int precedence) { style_.precedence[parameter] = precedence; }

    /// For evaluation: without the terms that cancel, unless that form takes more operations.
    Expr cancelled(Expr expr);

    /// For reading: the shortest of several forms. Guards against singular points are left out.
    Expr readable(Expr expr);

    /// For reading, with no sum left as a factor, however long that is. Failing that, the readable form.
    Expr multipliedOut(Expr expr);

private:
    Graph& graph_;
    TermStyle style_;
    std::size_t allowance_ = 600'000;
};

} // namespace oscilla
