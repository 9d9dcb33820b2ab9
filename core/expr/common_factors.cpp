#include "core/expr/common_factors.h"

#include "core/base/lists.h"

#include <algorithm>

namespace oscilla {
namespace {

class FactorFinder {
public:
    FactorFinder(Graph& graph, std::span<const Expr> roots)
        : g_(graph), order_(graph.reachableFrom(roots)), rankOf_(order_), uses_(order_.size()),
          mapped_(order_) {
        for (const Expr root : roots)
            ++uses_[rankOf_(root)];
        for (const Expr expr : order_)
            for (int k = 0; k < operandCount(g_[expr].op); ++k)
                ++uses_[rankOf_(g_[expr].operands[k])];
        for (std::size_t i = 0; i < order_.size(); ++i)
            if (!g_[order_[i]].dependence.fixed() && operandCount(g_[order_[i]].op) > 0)
                mapped_[i] = rewritten(order_[i]);
    }

    Expr mapped(Expr expr) const { return mapped_[rankOf_(expr)]; }

private:
    struct Term {
        Expr coefficient = Graph::one;
        std::vector<Expr> factors{};
    };

    /// How deep the search goes from each sum, which keeps its cost linear in a long one.
    static constexpr int deepest = 6;

    bool opens(Expr expr, int depth) const {
        return depth == 0 || (depth < deepest && uses_[rankOf_(expr)] == 1);
    }

    void multiplyInto(Term& term, Expr expr, int depth) {
        const Node node = g_[expr];
        if (node.dependence.fixed()) {
            term.coefficient = g_.multiply(term.coefficient, expr);
        } else if (node.op == Op::Multiply && opens(expr, depth)) {
            multiplyInto(term, node.operands[0], depth + 1);
            multiplyInto(term, node.operands[1], depth + 1);
        } else {
            term.factors.push_back(mapped(expr));
        }
    }

    void addInto(std::vector<Term>& terms, Expr expr, Expr sign, int depth) {
        const Node node = g_[expr];
        const bool isSum = node.op == Op::Add || node.op == Op::Subtract || node.op == Op::Negate;
        if (!isSum || node.dependence.fixed() || !opens(expr, depth))
            return multiplyInto(terms.emplace_back(Term{sign}), expr, depth);
        addInto(terms, node.operands[0], node.op == Op::Negate ? g_.negate(sign) : sign, depth + 1);
        if (node.op != Op::Negate)
            addInto(terms, node.operands[1], node.op == Op::Add ? sign : g_.negate(sign), depth + 1);
    }

    static bool isProductWith(const Term& term, Expr factor) {
        return term.factors.size() > 1 && std::ranges::count(term.factors, factor) > 0;
    }

    static std::optional<Expr> sharedFactor(const std::vector<Term>& terms) {
        for (const Term& term : terms)
            for (const Expr factor : term.factors)
                if (std::ranges::count_if(terms,
                                          [&](const Term& each) { return isProductWith(each, factor); }) > 1)
                    return factor;
        return std::nullopt;
    }

    Expr sumOf(std::vector<Term> terms) {
        const std::optional<Expr> shared = sharedFactor(terms);
        std::vector<Term> sharing;
        std::vector<Term> others;
        Expr sum = Graph::zero;
        for (Term& term : terms) {
            if (!shared) {
                Expr product = Graph::one;
                for (const Expr factor : term.factors)
                    product = g_.multiply(product, factor);
                sum = g_.add(sum, g_.multiply(term.coefficient, product));
            } else if (isProductWith(term, *shared)) {
                term.factors.erase(std::ranges::find(term.factors, *shared));
                sharing.push_back(term);
            } else {
                others.push_back(term);
            }
        }
        if (!shared)
            return sum;
        const Expr product = g_.multiply(*shared, sumOf(sharing));
        return g_.add(sumOf(others), product);
    }

    Expr rewritten(Expr expr) {
        const Node node = g_[expr];
        if (node.op == Op::Add || node.op == Op::Subtract) {
            std::vector<Term> terms;
            addInto(terms, expr, Graph::one, 0);
            if (sharedFactor(terms))
                return sumOf(terms);
        }
        std::array operands = node.operands;
        for (int k = 0; k < operandCount(node.op); ++k)
            operands[k] = mapped(operands[k]);
        return operands == node.operands ? expr : g_.apply(node.op, operands[0], operands[1], operands[2]);
    }

    Graph& g_;
    std::vector<Expr> order_;
    Ranks rankOf_;
    std::vector<std::uint32_t> uses_;
    std::vector<Expr> mapped_;
};

} // namespace

std::vector<Expr> withCommonFactors(Graph& graph, std::span<const Expr> roots) {
    const FactorFinder finder(graph, roots);
    return listOf(roots, [&](Expr root) { return finder.mapped(root); });
}

} // namespace oscilla
