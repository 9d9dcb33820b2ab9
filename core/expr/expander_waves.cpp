#include "core/expr/expander.h"

#include <algorithm>

// The identities of sine and cosine, which are called waves here.
namespace oscilla {
namespace {

std::size_t lengthOfWaves(const Polynomial& polynomial) {
    std::size_t length = 0;
    for (const Polynomial::Term& term : polynomial.terms())
        length += 3 + term.monomial.size();
    return length;
}

} // namespace

/// The angle's sign is chosen so that its first variable counts positive: sin(b - a) is -sin(a - b).
Polynomial Expander::wave(Op op, const Polynomial& angle) {
    std::vector<Polynomial::Term> terms = angle.terms();
    if (terms.empty() || (terms.size() == 1 && terms[0].monomial.empty()))
        return {{}, compute(op, terms.empty() ? 0 : terms[0].coefficient)};
    std::ranges::stable_sort(terms, {}, [&](const Polynomial::Term& term) {
        const Node& last = graph_[term.monomial.empty() ? Graph::one : term.monomial.back().first];
        return std::tuple(last.op != Op::State, last.dependence.fixed(), term.monomial.empty(), last.index,
                          term.monomial);
    });
    const double sign = terms[0].coefficient < 0 ? -1 : 1;
    Polynomial positive;
    for (const auto& [monomial, coefficient] : terms)
        positive.add(monomial, sign * coefficient);
    const Expr atom = graph_.apply(op, nodeOf(positive));
    angles_.emplace(atom, std::move(positive));
    return {{{atom, 1}}, op == Op::Sin ? sign : 1};
}

/// 2 cos a cos b = cos(a - b) + cos(a + b), 2 sin a sin b = cos(a - b) - cos(a + b),
/// 2 sin a cos b = sin(a + b) + sin(a - b), and 2 cos a sin b = sin(a + b) - sin(a - b).
Polynomial Expander::timesWave(const Polynomial& singleWaves, Expr atom) {
    Polynomial result;
    for (const auto& [monomial, coefficient] : singleWaves.terms()) {
        if (monomial.empty()) {
            result.add(Monomial{{atom, 1}}, coefficient);
            continue;
        }
        const Op first = graph_[monomial[0].first].op;
        const Op second = graph_[atom].op;
        for (const double sign : {-1, 1}) {
            Polynomial angle = angles_.at(monomial[0].first);
            angle.add(angles_.at(atom), sign);
            spend(2 + angle.size());
            const double weight = second == Op::Cos ? 1 : first == Op::Sin ? -sign : sign;
            result.add(wave(first == second ? Op::Cos : Op::Sin, angle), weight * coefficient / 2);
        }
    }
    return result;
}

/// A sum of products of waves as a sum of single waves. This form is unique, so all that cancels is gone.
Polynomial Expander::asSingleWaves(const Polynomial& polynomial) {
    Polynomial result;
    for (const auto& [monomial, coefficient] : polynomial.terms()) {
        Polynomial waves({}, coefficient);
        for (const auto& [atom, power] : monomial)
            for (int i = 0; i < power; ++i)
                waves = timesWave(waves, atom);
        result.add(waves, 1);
    }
    return result;
}

/// Writes each square of `op` as 1 less the square of the other wave.
Polynomial Expander::withoutSquaresOf(Op op, const Polynomial& polynomial) {
    Polynomial result;
    for (const auto& [monomial, coefficient] : polynomial.terms()) {
        Polynomial term(monomial, coefficient);
        for (const auto& [atom, power] : monomial) {
            if (graph_[atom].op != op || power < 2)
                continue;
            const Polynomial other = wave(op == Op::Sin ? Op::Cos : Op::Sin, Polynomial(angles_.at(atom)));
            Polynomial replacement(Monomial{{atom, -2}}, 1);
            replacement.add(other * other, -1, {{atom, -2}});
            for (int i = 0; i < power / 2; ++i) {
                spend(2 * term.size());
                term = term * replacement;
            }
        }
        result.add(term, 1);
    }
    return result;
}

/// Terms that differ in their waves alone are written in the shortest of four ways.
Polynomial Expander::withShortestWaves(const Polynomial& polynomial) {
    spend(polynomial.size());
    Polynomial result;
    for (auto& [key, waves] :
         groupedBy(polynomial, [&](Expr atom, int power) { return !isWave(atom) || power < 0; })) {
        if (waves.size() > 1)
            for (const Polynomial& form :
                 {withoutSquaresOf(Op::Cos, waves), withoutSquaresOf(Op::Sin, waves), asSingleWaves(waves)})
                if (lengthOfWaves(form) < lengthOfWaves(waves))
                    waves = form;
        result.add(waves, 1, key);
    }
    return result;
}

} // namespace oscilla
