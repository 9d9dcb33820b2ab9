#include "core/expr/separated_sum.h"

#include "core/expr/calculus.h"

#include <algorithm>

namespace oscilla {
namespace {

/// Outer values are states that no model has.
constexpr std::size_t firstOuterValue = std::size_t{1} << 29;
constexpr std::size_t mostSeparatedProducts = 12;

struct SplitProduct {
    Expr outer = Graph::one;
    Expr inner = Graph::one; ///< Holds no outer value.
};
using SplitProducts = std::vector<SplitProduct>;

bool isInnerOnly(const SplitProducts& products) {
    return products.size() == 1 && products[0].outer == Graph::one;
}

/// By the addition theorems.
SplitProducts splitWave(Graph& g, Op op, const SplitProducts& angle) {
    Expr inner = Graph::zero;
    Expr outer = Graph::zero;
    for (const SplitProduct& part : angle) {
        Expr& sum = part.outer == Graph::one ? inner : outer;
        sum = g.add(sum, g.multiply(part.outer, part.inner));
    }
    const Expr sine = g.apply(Op::Sin, inner);
    const Expr cosine = g.apply(Op::Cos, inner);
    return {{g.apply(Op::Cos, outer), op == Op::Sin ? sine : cosine},
            {g.apply(Op::Sin, outer), op == Op::Sin ? cosine : g.negate(sine)}};
}

/// Empty where the node does not split. A product of two sums is not multiplied out, since the terms of
/// (x[j] - x[i])² might be far larger than it is.
SplitProducts splitNode(Graph& g, Op op, const SplitProducts& a, const SplitProducts& b) {
    SplitProducts products;
    if (op == Op::Sin || op == Op::Cos)
        return splitWave(g, op, a);
    if (op == Op::Add || op == Op::Subtract)
        products = a;
    if (op == Op::Add || op == Op::Subtract || op == Op::Negate)
        for (const auto [outer, inner] : op == Op::Negate ? a : b)
            products.push_back({outer, op == Op::Add ? inner : g.negate(inner)});
    if ((op == Op::Multiply && a.size() == 1) || ((op == Op::Multiply || op == Op::Divide) && b.size() == 1))
        for (const SplitProduct& left : a)
            for (const SplitProduct& right : b)
                products.push_back(
                    {g.apply(op, left.outer, right.outer), g.apply(op, left.inner, right.inner)});
    return products;
}

} // namespace

Expr outerValue(Graph& graph, std::size_t index) {
    return graph.state(firstOuterValue + index);
}

std::optional<SeparatedSum> SeparatedSum::of(Graph& graph, std::span<const Expr> terms) {
    const std::vector<Expr> order = graph.reachableFrom(terms);
    const Ranks rankOf(order);
    std::vector<SplitProducts> splits(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node node = graph[order[i]];
        const auto operand = [&](int k) -> const SplitProducts& {
            return splits[rankOf(node.operands[std::min(k, operandCount(node.op) - 1)])];
        };
        bool isInner = node.op != Op::State || node.index < firstOuterValue;
        for (int k = 0; k < operandCount(node.op); ++k)
            isInner = isInner && isInnerOnly(operand(k));
        if (!isInner && operandCount(node.op) > 0)
            splits[i] = splitNode(graph, node.op, operand(0), operand(1));
        if (splits[i].empty() || splits[i].size() > mostSeparatedProducts)
            splits[i] = {isInner ? SplitProduct{.inner = order[i]} : SplitProduct{.outer = order[i]}};
    }

    SeparatedSum sum;
    std::vector<std::vector<Expr>> inners;
    for (const Expr term : terms) {
        for (const auto [outer, inner] : splits[rankOf(term)]) {
            const auto place = std::ranges::find(sum.factors_, outer) - sum.factors_.begin();
            if (place == mostSeparatedProducts)
                return std::nullopt;
            if (place == std::ssize(inners)) {
                sum.factors_.push_back(outer);
                inners.emplace_back();
            }
            inners[place].push_back(inner);
        }
    }
    for (const std::vector<Expr>& each : inners)
        sum.sums_.push_back(balancedSum(graph, each));
    return sum;
}

Expr SeparatedSum::with(Graph& graph, std::span<const Expr> outerValues) const {
    std::vector<std::pair<Expr, Expr>> replacements;
    for (const Expr value : outerValues)
        replacements.emplace_back(outerValue(graph, replacements.size()), value);
    const std::vector<Expr> factors = substitute(graph, factors_, replacements);
    Expr total = Graph::zero;
    for (std::size_t k = 0; k < factors.size(); ++k)
        total = graph.add(total, graph.multiply(factors[k], sums_[k]));
    return total;
}

} // namespace oscilla
