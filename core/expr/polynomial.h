#pragma once

#include "core/expr/graph.h"

#include <map>

namespace oscilla {

/// A product of atoms to whole powers, which may be negative, ordered by atom. An atom is any node.
using Monomial = std::vector<std::pair<Expr, int>>;

Monomial operator*(const Monomial& a, const Monomial& b);
Monomial inverseOf(Monomial monomial);

/// A sum of monomials with numbers for coefficients. It remembers the order in which its terms came.
class Polynomial {
public:
    struct Term {
        Monomial monomial;
        double coefficient = 0;
    };

    Polynomial() = default;
    Polynomial(const Monomial& monomial, double coefficient) { add(monomial, coefficient); }

    /// A term whose coefficient falls to the rounding of its parts is dropped.
    void add(const Monomial& monomial, double coefficient);
    /// Adds `other`, multiplied by a term.
    void add(const Polynomial& other, double coefficient, const Monomial& monomial = {});

    std::size_t size() const { return entries_.size(); }
    std::vector<Term> terms() const;

    /// The term that can be taken out of all terms, with the sign of the first.
    Term commonFactor() const;
    Polynomial dividedBy(const Term& divisor) const;
    /// Equal for equal polynomials, whatever the order of their terms.
    std::vector<std::pair<Monomial, double>> identity() const;

    friend Polynomial operator*(const Polynomial& a, const Polynomial& b);

private:
    struct Entry {
        double coefficient = 0;
        std::size_t arrival = 0;
    };

    std::map<Monomial, Entry> entries_;
    std::size_t arrivals_ = 0;
};

/// The terms in groups, in their order. `inKey` picks the atoms that a group shares; the others stay in its
/// sum.
template <class Predicate>
std::vector<std::pair<Monomial, Polynomial>> groupedBy(const Polynomial& polynomial, Predicate inKey) {
    std::vector<std::pair<Monomial, Polynomial>> groups;
    std::map<Monomial, std::size_t> groupOf;
    for (const auto& [monomial, coefficient] : polynomial.terms()) {
        Monomial key;
        Monomial rest;
        for (const auto& factor : monomial)
            (inKey(factor.first, factor.second) ? key : rest).push_back(factor);
        const auto [group, added] = groupOf.emplace(key, groups.size());
        if (added)
            groups.emplace_back(std::move(key), Polynomial());
        groups[group->second].second.add(rest, coefficient);
    }
    return groups;
}

} // namespace oscilla
