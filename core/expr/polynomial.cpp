#include "core/expr/polynomial.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace oscilla {

Monomial operator*(const Monomial& a, const Monomial& b) {
    Monomial product;
    product.reserve(a.size() + b.size());
    auto left = a.begin();
    auto right = b.begin();
    while (left != a.end() || right != b.end()) {
        if (right == b.end() || (left != a.end() && left->first < right->first)) {
            product.push_back(*left++);
        } else if (left == a.end() || right->first < left->first) {
            product.push_back(*right++);
        } else {
            if (const int power = left->second + right->second; power != 0)
                product.emplace_back(left->first, power);
            ++left;
            ++right;
        }
    }
    return product;
}

Monomial inverseOf(Monomial monomial) {
    for (auto& factor : monomial)
        factor.second = -factor.second;
    return monomial;
}

void Polynomial::add(const Monomial& monomial, double coefficient) {
    constexpr double rounding = 8 * std::numeric_limits<double>::epsilon();
    const auto entry = entries_.try_emplace(monomial, Entry{0, arrivals_++}).first;
    double& sum = entry->second.coefficient;
    sum += coefficient;
    if (std::isfinite(sum) && std::abs(sum) <= rounding * std::abs(coefficient))
        entries_.erase(entry);
}

void Polynomial::add(const Polynomial& other, double coefficient, const Monomial& monomial) {
    for (const Term& term : other.terms())
        add(term.monomial * monomial, term.coefficient * coefficient);
}

std::vector<Polynomial::Term> Polynomial::terms() const {
    std::vector<const decltype(entries_)::value_type*> byArrival;
    byArrival.reserve(size());
    for (const auto& entry : entries_)
        byArrival.push_back(&entry);
    std::sort(byArrival.begin(), byArrival.end(),
              [](auto* a, auto* b) { return a->second.arrival < b->second.arrival; });
    std::vector<Term> ordered;
    ordered.reserve(size());
    for (const auto* entry : byArrival)
        ordered.push_back({entry->first, entry->second.coefficient});
    return ordered;
}

Polynomial::Term Polynomial::commonFactor() const {
    const std::vector<Term> all = terms();
    Term common = all.front();
    double smallest = std::abs(common.coefficient);
    for (const Term& term : all) {
        smallest = std::min(smallest, std::abs(term.coefficient));
        for (auto& [atom, power] : common.monomial) {
            const auto found = std::ranges::find(term.monomial, atom, &Monomial::value_type::first);
            const int other = found == term.monomial.end() ? 0 : found->second;
            power = power > 0 ? std::clamp(other, 0, power) : std::clamp(other, power, 0);
        }
    }
    std::erase_if(common.monomial, [](const auto& factor) { return factor.second == 0; });
    const bool divides = std::ranges::all_of(
        all, [&](const Term& term) { return std::fmod(term.coefficient, smallest) == 0; });
    common.coefficient = std::copysign(divides ? smallest : 1, common.coefficient);
    return common;
}

Polynomial Polynomial::dividedBy(const Term& divisor) const {
    Polynomial quotient;
    for (const auto& [monomial, coefficient] : terms())
        quotient.add(monomial * inverseOf(divisor.monomial), coefficient / divisor.coefficient);
    return quotient;
}

std::vector<std::pair<Monomial, double>> Polynomial::identity() const {
    std::vector<std::pair<Monomial, double>> sorted;
    for (const auto& [monomial, entry] : entries_)
        sorted.emplace_back(monomial, entry.coefficient);
    return sorted;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    Polynomial product;
    const std::vector<Polynomial::Term> right = b.terms();
    for (const Polynomial::Term& first : a.terms())
        for (const Polynomial::Term& second : right)
            product.add(first.monomial * second.monomial, first.coefficient * second.coefficient);
    return product;
}

} // namespace oscilla
