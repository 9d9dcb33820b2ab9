#include "core/expr/expander.h"

#include "core/expr/calculus.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Beyond this, powers are left alone: they could overflow a monomial's counts.
constexpr int highestPower = 64;

} // namespace

void Expander::spend(std::size_t work) {
    if (work > allowance_)
        throw TooLarge();
    allowance_ -= work;
}

Expr Expander::simplify(Expr root) {
    return nodesOf(graph_, withShortestWaves(withoutVanishingFractions(expand(root))), style_);
}

std::span<const Expr> Expander::operandsFollowed(Expr expr) const {
    const Node& node = graph_[expr];
    const std::span<const Expr> operands(node.operands);
    if (isKept(expr))
        return {};
    if (options_.dropGuards && unguarded(graph_, expr) != expr)
        return operands.subspan(node.op == Op::If ? 1 : 0, 1);
    return operands.first(operandCount(node.op));
}

Polynomial Expander::expand(Expr root) {
    const std::vector<Expr> order = graph_.reachableFrom({&root, 1});
    const Ranks rankOf(order);
    spend(order.size());
    std::vector<std::uint32_t> usesLeft(order.size());
    usesLeft.back() = 1;
    for (std::size_t i = order.size(); i-- > 0;)
        if (usesLeft[i] > 0)
            for (const Expr operand : operandsFollowed(order[i]))
                ++usesLeft[rankOf(operand)];

    std::vector<Polynomial> expanded(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (usesLeft[i] == 0)
            continue;
        std::array<Polynomial, 3> operands;
        std::size_t count = 0;
        for (const Expr operand : operandsFollowed(order[i])) {
            const std::size_t rank = rankOf(operand);
            if (--usesLeft[rank] == 0) {
                operands[count++] = std::move(expanded[rank]);
            } else {
                spend(expanded[rank].size());
                operands[count++] = expanded[rank];
            }
        }
        expanded[i] = combine(order[i], operands);
    }
    return std::move(expanded.back());
}

Polynomial Expander::combine(Expr expr, std::array<Polynomial, 3>& operands) {
    const Node node = graph_[expr];
    auto& [a, b, c] = operands;
    if (node.op == Op::Constant && std::isfinite(node.value))
        return {{}, node.value};
    if (operandCount(node.op) == 0 || isKept(expr))
        return {{{expr, 1}}, 1};
    if (options_.dropGuards && unguarded(graph_, expr) != expr)
        return std::move(a);
    switch (node.op) {
    case Op::Negate: return product(a, {{}, -1});
    case Op::Add:
    case Op::Subtract:
        spend(b.size());
        a.add(b, node.op == Op::Add ? 1 : -1);
        return std::move(a);
    case Op::Multiply: return product(a, b);
    case Op::Divide:
        if (b.size() > 0) {
            const Polynomial::Term divisor = asOneTerm(b);
            return product(a, {inverseOf(divisor.monomial), 1 / divisor.coefficient});
        }
        break;
    case Op::Power:
        if (const double power = graph_[node.operands[1]].value;
            a.size() == 1 && power != 0 && power == std::round(power) && std::abs(power) <= highestPower) {
            Polynomial::Term base = asOneTerm(a);
            for (auto& factor : base.monomial)
                factor.second *= static_cast<int>(power);
            return product({base.monomial, compute(Op::Power, base.coefficient, power)}, {{}, 1});
        }
        break;
    case Op::Sin:
    case Op::Cos: return wave(node.op, a);
    default: break;
    }
    std::array<Expr, 3> arguments{};
    for (int k = 0; k < operandCount(node.op); ++k)
        arguments[k] = nodeOf(withShortestWaves(operands[k]));
    const Expr call = graph_.apply(node.op, arguments[0], arguments[1], arguments[2]);
    if (const auto value = graph_.constantValue(call); value && std::isfinite(*value))
        return {{}, *value};
    return {{{call, 1}}, 1};
}

Polynomial Expander::product(const Polynomial& a, const Polynomial& b) {
    if (a.size() == 0 || b.size() == 0)
        return {};
    const auto isNumber = [](const Polynomial& p) { return p.size() == 1 && p.terms()[0].monomial.empty(); };
    Polynomial result;
    if (options_.multiplyOut || isNumber(a) || isNumber(b)) {
        spend(a.size() * b.size());
        result = a * b;
    } else {
        const Polynomial::Term left = asOneTerm(a);
        const Polynomial::Term right = asOneTerm(b);
        result = {left.monomial * right.monomial, left.coefficient * right.coefficient};
    }
    for (const Polynomial::Term& term : result.terms()) {
        spend(term.monomial.size() / 8);
        const auto tooHigh = [](const auto& factor) { return std::abs(factor.second) > highestPower; };
        if (!std::isnormal(term.coefficient) || std::ranges::any_of(term.monomial, tooHigh))
            throw TooLarge();
    }
    return result;
}

/// A sum becomes its common factor times one atom. A sum and its negative share the atom that came first.
Polynomial::Term Expander::asOneTerm(const Polynomial& polynomial) {
    if (polynomial.size() == 1)
        return polynomial.terms()[0];
    spend(4 * polynomial.size());
    Polynomial::Term common = polynomial.commonFactor();
    Polynomial rest = polynomial.dividedBy(common);
    Polynomial negated;
    negated.add(rest, -1);
    if (nodeOfSum_.contains(negated.identity())) {
        rest = std::move(negated);
        common.coefficient = -common.coefficient;
    }
    const Expr atom = nodeOf(rest);
    sums_.emplace(atom, std::move(rest));
    return {common.monomial * Monomial{{atom, 1}}, common.coefficient};
}

Expr Expander::nodeOf(const Polynomial& polynomial) {
    spend(polynomial.size());
    const auto [entry, added] = nodeOfSum_.try_emplace(polynomial.identity());
    if (added)
        entry->second = nodesOf(graph_, polynomial, style_);
    return entry->second;
}

/// Terms that share all atoms outside the denominators can only cancel among themselves. Each such group is
/// multiplied by its denominators, and dropped when nothing is left.
Polynomial Expander::withoutVanishingFractions(const Polynomial& polynomial) {
    std::unordered_set<Expr> entangled;
    for (const auto& [sum, content] : sums_) {
        entangled.insert(sum);
        for (const Polynomial::Term& term : content.terms())
            for (const auto& factor : term.monomial)
                entangled.insert(factor.first);
    }
    if (entangled.empty() || !options_.multiplyOut)
        return polynomial;

    Polynomial result;
    const auto isFree = [&](Expr atom, int) { return !entangled.contains(atom) && !isWave(atom); };
    for (const auto& [key, group] : groupedBy(polynomial, isFree)) {
        std::map<Expr, int> lowestPower;
        for (const Polynomial::Term& term : group.terms())
            for (const auto& [atom, power] : term.monomial)
                if (sums_.contains(atom))
                    lowestPower[atom] = std::min(lowestPower[atom], power);
        Polynomial cleared = group;
        for (auto lowest = lowestPower.rbegin(); group.size() > 1 && lowest != lowestPower.rend(); ++lowest) {
            Polynomial next;
            for (auto& [power, part] :
                 groupedBy(cleared, [&](Expr atom, int) { return atom == lowest->first; })) {
                int left = (power.empty() ? 0 : power[0].second) - lowest->second;
                for (; left > 0; --left)
                    part = product(part, sums_.at(lowest->first));
                next.add(part, 1, left < 0 ? Monomial{{lowest->first, left}} : Monomial());
            }
            cleared = std::move(next);
        }
        if (withShortestWaves(cleared).size() > 0)
            result.add(group, 1, key);
    }
    return result;
}

} // namespace oscilla
