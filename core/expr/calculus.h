#pragma once

#include "core/expr/graph.h"

#include <functional>
#include <limits>
#include <utility>

// Nothing here recurses on the graph, whose depth has no bound.
namespace oscilla {

/// The exact partial derivative by one variable (a Time, Parameter, State or Input node).
Expr derivative(Graph& graph, Expr expr, Expr variable);

/// The partial derivative of a node by one of its own operands.
Expr derivativeByOperand(Graph& graph, Expr expr, std::size_t operand);

/// The derivative of each root while every variable changes at the rate that `rateOf` gives for its node.
std::vector<Expr> derivativesAlong(Graph& graph, std::span<const Expr> roots,
                                   const std::function<Expr(Expr)>& rateOf);

/// For each root, the size of the terms that it is made of: its rounding is about this times the last bit.
std::vector<Expr> magnitudesOf(Graph& graph, std::span<const Expr> roots);

/// The derivative of a length, sqrt(x^2 + y^2), divides by max(length, this), and so is 0 at the origin.
inline constexpr double shortestLength = std::numeric_limits<double>::min();

/// What a node stands for away from singular points: the length in max(length, shortestLength), the value in
/// if(trusted, value, NaN), and otherwise the node itself.
Expr unguarded(const Graph& graph, Expr expr);

struct Partial {
    std::size_t row = 0;    ///< Index of the root.
    std::size_t column = 0; ///< Index of the variable.
    Expr value{};
};

/// The derivatives of the roots by all variables of one kind that are not plainly zero, ordered by row
/// and then column. The cost is linear in the size of a chain.
std::vector<Partial> jacobian(Graph& graph, std::span<const Expr> roots, Op variableKind);

/// The roots with each variable replaced by its expression, all at once. The rate of an input becomes
/// the time derivative of what replaces that input.
std::vector<Expr> substitute(Graph& graph, std::span<const Expr> roots,
                             std::span<const std::pair<Expr, Expr>> replacements);

/// A time derivative of an input that some expressions hold.
struct InputRate {
    Expr node{};
    std::size_t input = 0;
    std::size_t order = 1;
};
std::vector<InputRate> inputRatesUnder(const Graph& graph, std::span<const Expr> roots);

/// The derivatives of the roots by those rates, which the columns count.
std::vector<Partial> jacobianByRates(Graph& graph, std::span<const Expr> roots,
                                     std::span<const InputRate> rates);

/// Adds a long list in halves, which keeps rounding and the cost of derivatives small.
Expr balancedSum(Graph& graph, std::span<const Expr> terms);

/// Times at which an expression or its slope jumps: `first`, and with a period also first + k period for
/// every whole k. Both depend on parameters alone, and are not finite where those make the jump vanish.
struct JumpTimes {
    Expr first{};
    std::optional<Expr> period;
};

/// Finds the jumps of signals, and of any comparison, floor, mod, sign, abs, min or max that is affine in
/// time.
std::vector<JumpTimes> findJumps(Graph& graph, std::span<const Expr> roots);

} // namespace oscilla
