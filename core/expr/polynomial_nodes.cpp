#include "core/expr/polynomial_nodes.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace oscilla {
namespace {

class PolynomialWriter {
public:
    PolynomialWriter(Graph& graph, const TermStyle& style) : graph_(graph), style_(style) {}

    Expr write(const Polynomial& polynomial) {
        if (polynomial.size() < 2)
            return flat(polynomial);
        Monomial denominator = polynomial.commonFactor().monomial;
        std::erase_if(denominator, [](const auto& factor) { return factor.second > 0; });
        if (denominator.empty())
            return flat(gathered(polynomial));
        return flat(factored(gathered(polynomial.dividedBy({denominator, 1})), denominator));
    }

private:
    Polynomial gathered(const Polynomial& polynomial) {
        Polynomial result;
        const auto varies = [&](Expr atom, int) { return !graph_[atom].dependence.fixed(); };
        for (const auto& [variables, coefficient] : groupedBy(polynomial, varies)) {
            if (variables.empty() && coefficient.commonFactor().monomial.empty())
                result.add(coefficient, 1);
            else
                result.add(factored(coefficient, variables), 1);
        }
        return result;
    }

    /// sum × factor as one term.
    Polynomial factored(const Polynomial& sum, const Monomial& factor) {
        if (sum.size() == 0)
            return {};
        const Polynomial::Term common = sum.commonFactor();
        if (sum.size() == 1)
            return {sum.terms()[0].monomial * factor, sum.terms()[0].coefficient};
        return {common.monomial * factor * Monomial{{flat(sum.dividedBy(common)), 1}}, common.coefficient};
    }

    Expr flat(const Polynomial& polynomial) {
        Expr sum = Graph::zero;
        for (const auto& [monomial, coefficient] : polynomial.terms())
            sum = graph_.apply(coefficient < 0 ? Op::Subtract : Op::Add, sum,
                               term(monomial, std::abs(coefficient)));
        return sum;
    }

    auto placeInTerm(Expr atom) const {
        const Node& node = graph_[atom];
        const bool symbol = operandCount(node.op) == 0 || style_.named.contains(atom);
        const bool bracket = !symbol && (node.op == Op::Add || node.op == Op::Subtract);
        const bool fixed = node.dependence.fixed();
        const int kind = fixed ? (bracket ? 0 : symbol ? 1 : 2) : (symbol ? 3 : bracket ? 4 : 5);
        const auto precedence = style_.precedence.find(atom);
        return std::tuple(kind, precedence == style_.precedence.end() ? 0 : -precedence->second, node.op,
                          node.index, atom);
    }

    Expr term(Monomial monomial, double magnitude) {
        std::ranges::sort(monomial, {}, [&](const auto& factor) { return placeInTerm(factor.first); });
        const auto [top, bottom] = asFraction(magnitude);
        Expr numerator = graph_.constant(top);
        Expr denominator = graph_.constant(bottom);
        for (const auto& [atom, power] : monomial) {
            Expr& side = power > 0 ? numerator : denominator;
            side = graph_.multiply(side, graph_.apply(Op::Power, atom, graph_.constant(std::abs(power))));
        }
        return graph_.divide(numerator, denominator);
    }

    /// 0.5 is written 1/2, while 0.3 stays a decimal.
    static std::pair<double, double> asFraction(double value) {
        for (const double denominator : {1, 2, 3, 4, 6, 8, 12})
            if (const double top = std::round(value * denominator); top < 100 && top / denominator == value)
                return {top, denominator};
        return {value, 1};
    }

    Graph& graph_;
    const TermStyle& style_;
};

} // namespace

Expr nodesOf(Graph& graph, const Polynomial& polynomial, const TermStyle& style) {
    return PolynomialWriter(graph, style).write(polynomial);
}

} // namespace oscilla
