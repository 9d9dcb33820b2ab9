#include "core/expr/calculus.h"

#include "core/base/errors.h"
#include "core/base/lists.h"
#include "core/expr/adjoint.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace oscilla {
namespace {

bool isSumOfSquares(const Graph& graph, Expr expr) {
    const auto isSquare = [&](Expr term) {
        return graph[term].op == Op::Multiply && graph[term].operands[0] == graph[term].operands[1];
    };
    while (graph[expr].op == Op::Add && isSquare(graph[expr].operands[1]))
        expr = graph[expr].operands[0];
    return isSquare(expr);
}

} // namespace

Expr chainRule(Graph& g, Expr self, const std::array<Expr, 3>& slopes) {
    const Op op = g[self].op;
    const auto [a, b, c] = g[self].operands;
    const auto [da, db, dc] = slopes;
    if (da == Graph::zero && db == Graph::zero && dc == Graph::zero)
        return Graph::zero;
    const auto square = [&](Expr x) { return g.multiply(x, x); };
    const auto twice = [&](Expr x) { return g.multiply(g.constant(2), x); };
    switch (op) {
    case Op::Negate: return g.negate(da);
    case Op::Sin: return g.multiply(g.apply(Op::Cos, a), da);
    case Op::Cos: return g.negate(g.multiply(g.apply(Op::Sin, a), da));
    case Op::Tan: return g.divide(da, square(g.apply(Op::Cos, a)));
    case Op::Asin:
    case Op::Acos:
        return g.divide(op == Op::Asin ? da : g.negate(da),
                        g.apply(Op::Sqrt, g.subtract(Graph::one, square(a))));
    case Op::Atan: return g.divide(da, g.add(Graph::one, square(a)));
    case Op::Sinh: return g.multiply(g.apply(Op::Cosh, a), da);
    case Op::Cosh: return g.multiply(g.apply(Op::Sinh, a), da);
    case Op::Tanh: return g.multiply(g.subtract(Graph::one, square(self)), da);
    case Op::Asinh: return g.divide(da, g.apply(Op::Hypot, a, Graph::one));
    // Near 1, the factors of 1 - a² keep the digits that the difference of squares loses.
    case Op::Acosh: {
        const Expr below = g.apply(Op::Sqrt, g.subtract(a, Graph::one));
        return g.divide(da, g.multiply(below, g.apply(Op::Sqrt, g.add(a, Graph::one))));
    }
    case Op::Atanh: {
        const Expr below = g.subtract(Graph::one, a);
        return g.divide(da, g.multiply(below, g.add(Graph::one, a)));
    }
    case Op::Exp: return g.multiply(self, da);
    case Op::Log: return g.divide(da, a);
    case Op::Log10: return g.divide(da, g.multiply(g.constant(std::numbers::ln10), a));
    case Op::Erf: {
        const Expr bell = g.apply(Op::Exp, g.negate(square(a)));
        return g.multiply(g.multiply(g.constant(2 * std::numbers::inv_sqrtpi), bell), da);
    }
    case Op::Sqrt:
        return g.divide(
            da, twice(isSumOfSquares(g, a) ? g.apply(Op::Max, self, g.constant(shortestLength)) : self));
    case Op::Abs: return g.multiply(g.apply(Op::Sign, a), da);
    case Op::Add:
    case Op::Subtract: return g.apply(op, da, db);
    case Op::Multiply: {
        if (a == b)
            return g.multiply(twice(a), da);
        const Expr first = g.multiply(da, b);
        return g.add(first, g.multiply(a, db));
    }
    case Op::Divide: return g.divide(g.subtract(da, g.multiply(self, db)), b);
    case Op::Power: {
        const Expr byBase = g.multiply(g.multiply(b, g.apply(Op::Power, a, g.subtract(b, Graph::one))), da);
        if (db == Graph::zero)
            return byBase;
        // Where the power is 0 the logarithm is infinite, and the limit of their product is 0.
        // A negative base has a whole exponent, which can only jump, so there the factor just has to be
        // finite.
        const Expr logarithm = g.apply(Op::Log, g.apply(Op::Abs, a));
        const Expr growth = g.apply(Op::If, self, g.multiply(self, logarithm), Graph::zero);
        return g.add(byBase, g.multiply(growth, db));
    }
    case Op::Atan2: {
        const Expr first = g.multiply(b, da);
        const Expr turn = g.subtract(first, g.multiply(a, db));
        const Expr height = square(a);
        return g.divide(turn, g.add(height, square(b)));
    }
    case Op::Hypot: {
        const Expr first = g.multiply(a, da);
        const Expr along = g.add(first, g.multiply(b, db));
        return g.divide(along, g.apply(Op::Max, self, g.constant(shortestLength)));
    }
    case Op::Min: return g.apply(Op::If, g.apply(Op::LessEqual, a, b), da, db);
    case Op::Max: return g.apply(Op::If, g.apply(Op::LessEqual, b, a), da, db);
    case Op::Mod: return g.subtract(da, g.multiply(g.apply(Op::Floor, g.divide(a, b)), db));
    case Op::If: return g.apply(Op::If, a, db, dc);
    case Op::Rate: return g.apply(Op::Rate, da); // Derivatives commute, so that by the input itself is 0.
    case Op::Lookup:
        return g.multiply(g.lookup(static_cast<std::size_t>(g[b].value), a, g.orderOf(g[self]) + 1), da);
    default: return Graph::zero;
    }
}

namespace {

/// Gives each node under the roots a new expression, from its operands' new ones.
template <class Rule>
std::vector<Expr> mapNodes(Graph& graph, std::span<const Expr> roots, Rule rule) {
    const std::vector<Expr> order = graph.reachableFrom(roots);
    const Ranks rankOf(order);
    std::vector<Expr> mapped(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node node = graph[order[i]];
        std::array<Expr, 3> operands{};
        for (int k = 0; k < operandCount(node.op); ++k)
            operands[k] = mapped[rankOf(node.operands[k])];
        mapped[i] = rule(order[i], node.op, operands);
    }
    return listOf(roots, [&](Expr root) { return mapped[rankOf(root)]; });
}

/// The derivatives of one node that are not zero, by column.
using Gradient = std::map<std::uint32_t, Expr>;

Expr entryOf(const Gradient* gradient, std::uint32_t column) {
    if (!gradient)
        return Graph::zero;
    const auto found = gradient->find(column);
    return found == gradient->end() ? Graph::zero : found->second;
}

/// Sets the entries of `result` in the columns that `source` has.
void applyChainRule(Graph& graph, Expr self, const std::array<Gradient*, 3>& operands, const Gradient& source,
                    Gradient& result) {
    for (const auto& [column, unused] : source) {
        const Expr slope = chainRule(
            graph, self,
            {entryOf(operands[0], column), entryOf(operands[1], column), entryOf(operands[2], column)});
        if (slope == Graph::zero)
            result.erase(column);
        else
            result[column] = slope;
    }
}

} // namespace

Expr derivativeByOperand(Graph& graph, Expr expr, std::size_t operand) {
    std::array<Expr, 3> slopes{};
    slopes[operand] = Graph::one;
    return chainRule(graph, expr, slopes);
}

std::vector<Expr> derivativesAlong(Graph& graph, std::span<const Expr> roots,
                                   const std::function<Expr(Expr)>& rateOf) {
    return mapNodes(graph, roots, [&](Expr expr, Op op, const std::array<Expr, 3>& slopes) {
        return op != Op::Constant && operandCount(op) == 0 ? rateOf(expr) : chainRule(graph, expr, slopes);
    });
}

// Each operation adds its own size to what it passes on of its operands'.
std::vector<Expr> magnitudesOf(Graph& graph, std::span<const Expr> roots) {
    return mapNodes(graph, roots, [&](Expr expr, Op op, const std::array<Expr, 3>& sizes) {
        if (op == Op::If)
            return graph.apply(Op::If, graph[expr].operands[0], sizes[1], sizes[2]);
        if (op == Op::Negate || op == Op::Add || op == Op::Subtract)
            return graph.add(sizes[0], sizes[1]);
        Expr size = graph.apply(Op::Abs, expr);
        for (int k = 0; k < operandCount(op); ++k) {
            std::array<Expr, 3> slopes{};
            slopes[k] = sizes[k];
            size = graph.add(size, graph.apply(Op::Abs, chainRule(graph, expr, slopes)));
        }
        return size;
    });
}

Expr unguarded(const Graph& graph, Expr expr) {
    const Node& node = graph[expr];
    if (node.op == Op::If && std::isnan(graph[node.operands[2]].value))
        return node.operands[1];
    return node.op == Op::Max && graph.constantValue(node.operands[1]) == shortestLength ? node.operands[0]
                                                                                         : expr;
}

Expr derivative(Graph& graph, Expr expr, Expr variable) {
    return derivativesAlong(graph, {&expr, 1},
                            [&](Expr other) { return other == variable ? Graph::one : Graph::zero; })[0];
}

std::vector<Partial> jacobian(Graph& graph, std::span<const Expr> roots, Op variableKind) {
    const std::vector<Expr> order = graph.reachableFrom(roots);
    const Ranks rankOf(order);
    std::vector<std::uint32_t> usesLeft(order.size());
    for (const Expr root : roots)
        ++usesLeft[rankOf(root)];
    for (const Expr expr : order)
        for (int k = 0; k < operandCount(graph[expr].op); ++k)
            ++usesLeft[rankOf(graph[expr].operands[k])];

    std::vector<Gradient> gradients(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node node = graph[order[i]];
        if (node.op == variableKind)
            gradients[i][node.index] = Graph::one;
        const int count = operandCount(node.op);
        std::array<Gradient*, 3> operands{};
        std::array<bool, 3> lastUse{};
        for (int k = 0; k < count; ++k) {
            const std::size_t rank = rankOf(node.operands[k]);
            operands[k] = &gradients[rank];
            lastUse[k] = --usesLeft[rank] == 0;
        }
        // A sum takes over the gradient of its last partial sum, or a long one would cost its length squared.
        if ((node.op == Op::Add || node.op == Op::Subtract) && lastUse[0]) {
            applyChainRule(graph, order[i], operands, *operands[1], *operands[0]);
            gradients[i].swap(*operands[0]);
        } else {
            for (int k = 0; k < count; ++k)
                applyChainRule(graph, order[i], operands, *operands[k], gradients[i]);
        }
        for (int k = 0; k < count; ++k)
            if (lastUse[k])
                operands[k]->clear();
    }

    std::vector<Partial> partials;
    for (std::size_t row = 0; row < roots.size(); ++row)
        for (const auto& [column, value] : gradients[rankOf(roots[row])])
            partials.push_back({row, column, value});
    return partials;
}

std::vector<Expr> substitute(Graph& graph, std::span<const Expr> roots,
                             std::span<const std::pair<Expr, Expr>> replacements) {
    const std::unordered_map<Expr, Expr> replacementOf(replacements.begin(), replacements.end());
    return mapNodes(graph, roots, [&](Expr expr, Op op, const std::array<Expr, 3>& operands) {
        if (const auto found = replacementOf.find(expr); found != replacementOf.end())
            return found->second;
        if (op == Op::Rate && !graph[operands[0]].dependence.inputs) {
            if (graph[operands[0]].dependence.states)
                throw InputError({}, "feedback can't drive an input whose rate of change is used",
                                 "Mark that input as a disturbance, or make its rate the input.");
            return derivative(graph, operands[0], graph.time());
        }
        return operands == graph[expr].operands ? expr
                                                : graph.apply(op, operands[0], operands[1], operands[2]);
    });
}

std::vector<InputRate> inputRatesUnder(const Graph& graph, std::span<const Expr> roots) {
    std::vector<InputRate> rates;
    if (std::ranges::none_of(roots, [&](Expr root) { return graph[root].dependence.inputs; }))
        return rates;
    for (const Expr expr : graph.reachableFrom(roots)) {
        std::size_t order = 0;
        Expr inner = expr;
        for (; graph[inner].op == Op::Rate; inner = graph[inner].operands[0])
            ++order;
        if (order > 0)
            rates.push_back({expr, graph[inner].index, order});
    }
    return rates;
}

// For a moment each rate is a state that no model has.
std::vector<Partial> jacobianByRates(Graph& graph, std::span<const Expr> roots,
                                     std::span<const InputRate> rates) {
    constexpr std::size_t firstStandIn = std::size_t{1} << 30;
    if (rates.empty())
        return {};
    std::vector<std::pair<Expr, Expr>> there;
    std::vector<std::pair<Expr, Expr>> back;
    for (const InputRate& rate : rates) {
        there.emplace_back(rate.node, graph.state(firstStandIn + back.size()));
        back.emplace_back(there.back().second, rate.node);
    }
    std::vector<Partial> partials = jacobian(graph, substitute(graph, roots, there), Op::State);
    std::erase_if(partials, [](const Partial& partial) { return partial.column < firstStandIn; });
    const std::vector<Expr> values = substitute(graph, listOf(partials, &Partial::value), back);
    for (std::size_t k = 0; k < partials.size(); ++k)
        partials[k] = {partials[k].row, partials[k].column - firstStandIn, values[k]};
    return partials;
}

Expr balancedSum(Graph& graph, std::span<const Expr> terms) {
    constexpr std::size_t flatTerms = 16;
    if (terms.size() > flatTerms) {
        const Expr firstHalf = balancedSum(graph, terms.first(terms.size() / 2));
        return graph.add(firstHalf, balancedSum(graph, terms.subspan(terms.size() / 2)));
    }
    Expr sum = Graph::zero;
    for (const Expr term : terms)
        sum = graph.add(sum, term);
    return sum;
}

} // namespace oscilla
