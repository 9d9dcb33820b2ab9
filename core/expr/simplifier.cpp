#include "core/expr/simplifier.h"

#include "core/expr/expander.h"

#include <algorithm>

namespace oscilla {
namespace {

/// One expression may use up a part of the allowance only, so that it does not starve the others.
std::optional<Expr> attemptSimplifying(Graph& graph, Expr expr, const TermStyle& style,
                                       Expander::Options options, std::size_t& allowance) {
    const std::size_t granted = allowance / 3;
    std::size_t left = granted;
    std::optional<Expr> result;
    try {
        result = Expander(graph, style, options, left).simplify(expr);
    } catch (const Expander::TooLarge&) {
        result = std::nullopt;
    }
    allowance -= granted - left;
    return result;
}

/// The operations that each evaluation repeats.
std::size_t runningCost(const Graph& graph, Expr expr) {
    return static_cast<std::size_t>(std::ranges::count_if(
        graph.reachableFrom({&expr, 1}), [&](Expr used) { return !graph[used].dependence.fixed(); }));
}

/// The symbols that it takes to write the expression out.
double writtenLength(const Graph& graph, Expr expr, const std::unordered_set<Expr>& named) {
    const std::vector<Expr> order = graph.reachableFrom({&expr, 1});
    const Ranks rankOf(order);
    std::vector<double> lengths(order.size(), 1);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node& node = graph[order[i]];
        if (named.contains(order[i]))
            continue;
        const bool square = node.op == Op::Multiply && node.operands[0] == node.operands[1];
        if (node.op == Op::Multiply && !square)
            lengths[i] = 0;
        for (int k = 0; k < (square ? 1 : operandCount(node.op)); ++k)
            lengths[i] += lengths[rankOf(node.operands[k])];
    }
    return lengths.back();
}

} // namespace

void Simplifier::keep(Expr named) {
    if (operandCount(graph_[named].op) > 0)
        style_.named.insert(named);
}

Expr Simplifier::cancelled(Expr expr) {
    if (operandCount(graph_[expr].op) == 0)
        return expr;
    const auto simpler = attemptSimplifying(graph_, expr, style_, {}, allowance_);
    // Some slack, since a form in which terms have cancelled is also the more accurate one.
    return simpler && runningCost(graph_, *simpler) <= 3 * runningCost(graph_, expr) ? *simpler : expr;
}

Expr Simplifier::readable(Expr expr) {
    if (operandCount(graph_[expr].op) == 0)
        return expr;
    std::optional<Expr> best;
    const auto consider = [&](Expander::Options options) {
        options.dropGuards = true;
        const auto form = attemptSimplifying(graph_, expr, style_, options, allowance_);
        if (form && (!best ||
                     writtenLength(graph_, *form, style_.named) < writtenLength(graph_, *best, style_.named)))
            best = form;
    };
    consider({.multiplyOut = false});
    consider({});
    if (!style_.named.empty())
        consider({.openNames = true});
    return best.value_or(expr);
}

Expr Simplifier::multipliedOut(Expr expr) {
    const auto form = attemptSimplifying(graph_, expr, style_, {.dropGuards = true}, allowance_);
    return form ? *form : readable(expr);
}

} // namespace oscilla
