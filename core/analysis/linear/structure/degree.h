#pragma once

#include "core/expr/graph.h"

#include <functional>

namespace oscilla {

/// How an expression depends on some of the variables.
struct Degree {
    enum class Kind { None, Affine, Nonlinear };

    Kind kind = Kind::None;
    Expr culprit{};              ///< The innermost part that is nonlinear.
    std::optional<double> value; ///< If it is a known number.
};

/// The degree of each root, given that of each variable. Unlike a derivative this sees jumps, as of sign(x).
std::vector<Degree> degreesOf(const Graph& graph, std::span<const Expr> roots,
                              const std::function<Degree(const Node&)>& degreeOfVariable);

} // namespace oscilla
