#include "core/model/mechanism/lumped_parts.h"

#include "core/expr/calculus.h"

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

LumpedTerms assembleParts(Graph& graph, const LumpedParts& parts, std::size_t coordinates) {
    const std::vector<Expr> zeros(coordinates);
    LumpedTerms terms{zeros, zeros, zeros};
    std::vector<Expr> kinetic, potential, dissipation, power;
    const auto gather = [&](std::vector<Expr>& sums, const LumpedParts::Point& point, Op sign, Expr term) {
        if (point.coordinate)
            sums[*point.coordinate] = graph.apply(sign, sums[*point.coordinate], term);
    };
    for (const LumpedParts::Link& link : parts.links) {
        const LumpedParts::Point& from = parts.points[link.from];
        const LumpedParts::Point& to = parts.points[link.to];
        const Expr strain = link.strain     ? *link.strain
                            : link.isDamper ? graph.subtract(to.velocity, from.velocity)
                                            : graph.subtract(to.displacement, from.displacement);
        const Expr tension = graph.add(link.preload.value_or(Graph::zero), link.law.tension(graph, strain));
        gather(terms.forces, from, Op::Add, tension);
        gather(terms.forces, to, Op::Subtract, tension);
        (link.isDamper ? dissipation : potential).push_back(link.law.energy(graph, strain));
        if (link.preload)
            potential.push_back(graph.multiply(*link.preload, strain));
        // A moving support works on a spring, and a damper takes work from the masses.
        const auto working = [&](const LumpedParts::Point& end) {
            return end.coordinate.has_value() == link.isDamper ? end.velocity : Graph::zero;
        };
        const Expr work = graph.multiply(tension, graph.subtract(working(to), working(from)));
        power.push_back(link.isDamper ? graph.negate(work) : work);
    }
    for (const auto& [point, force] : parts.loads) {
        gather(terms.forces, parts.points[point], Op::Add, force);
        gather(terms.applied, parts.points[point], Op::Add, force);
        power.push_back(graph.multiply(force, parts.points[point].velocity));
    }
    for (const LumpedParts::Point& point : parts.points)
        if (point.coordinate) {
            gather(terms.masses, point, Op::Add, point.mass);
            kinetic.push_back(springTerm(graph, point.mass, point.velocity, 2, 2));
        }
    terms.kinetic = balancedSum(graph, kinetic);
    terms.potential = balancedSum(graph, potential);
    terms.dissipation = balancedSum(graph, dissipation);
    terms.power = balancedSum(graph, power);
    return terms;
}

} // namespace oscilla
