#include "core/model/network/network_parts.h"

#include <algorithm>

namespace oscilla {
namespace {

/// coefficient × base^exponent / divisor, with no node made for a term that is absent.
Expr springTerm(Graph& graph, Expr coefficient, Expr base, int exponent, int divisor = 1) {
    if (coefficient == Graph::zero || base == Graph::zero)
        return Graph::zero;
    const Expr power = exponent == 1 ? base : graph.apply(Op::Power, base, graph.constant(exponent));
    return graph.divide(graph.multiply(coefficient, power), graph.constant(divisor));
}

} // namespace

Expr SpringLaw::tension(Graph& graph, Expr extension) const {
    const std::array terms{springTerm(graph, stiffness, extension, 1),
                           springTerm(graph, quadratic, extension, 2),
                           springTerm(graph, cubic, extension, 3)};
    return balancedSum(graph, terms);
}

Expr SpringLaw::energy(Graph& graph, Expr extension) const {
    const std::array terms{springTerm(graph, stiffness, extension, 2, 2),
                           springTerm(graph, quadratic, extension, 3, 3),
                           springTerm(graph, cubic, extension, 4, 4)};
    return balancedSum(graph, terms);
}

SpringLaw SpringLaw::about(Graph& graph, Expr extension) const {
    if (extension == Graph::zero || isLinear())
        return *this;
    const Expr twiceQuadratic = graph.multiply(graph.constant(2), quadratic);
    const Expr thriceCubic = graph.multiply(graph.constant(3), cubic);
    const std::array slope{stiffness, springTerm(graph, twiceQuadratic, extension, 1),
                           springTerm(graph, thriceCubic, extension, 2)};
    return {balancedSum(graph, slope), graph.add(quadratic, springTerm(graph, thriceCubic, extension, 1)),
            cubic};
}

bool NetworkParts::isLinear() const {
    return std::ranges::all_of(links, [](const LinkPart& part) { return part.law.isLinear(); });
}

bool NetworkParts::isPrestressed() const {
    return std::ranges::any_of(links,
                               [](const LinkPart& part) { return part.layoutExtension != Graph::zero; });
}

Expr fixedEntry(const TomlValue& table, std::string_view key, ModelBuilder& builder, Expr fallback) {
    const TomlValue* value = table.find(key);
    return value ? builder.fixedExpression(*value) : fallback;
}

SpringLaw readSpringLaw(const TomlValue& table, ModelBuilder& builder) {
    return {builder.fixedExpression(table.require("stiffness")), fixedEntry(table, "quadratic", builder),
            fixedEntry(table, "cubic", builder)};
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
