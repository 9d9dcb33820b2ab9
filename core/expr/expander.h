#pragma once

#include "core/expr/polynomial_nodes.h"

namespace oscilla {

/// Turns an expression into a polynomial whose atoms are variables, function calls and sums in denominators.
class Expander {
public:
    struct Options {
        bool multiplyOut = true; ///< Otherwise a sum that is a factor stays whole, as an atom.
        bool dropGuards = false;
        bool openNames = false;
    };

    /// Thrown when the allowance, counted in terms handled, is used up.
    struct TooLarge {};

    Expander(Graph& graph, const TermStyle& style, Options options, std::size_t& allowance)
        : graph_(graph), style_(style), options_(options), allowance_(allowance) {}

    /// The expression with like terms collected, and shortened by the identities of sine and cosine.
    Expr simplify(Expr root);

private:
    bool isKept(Expr expr) const { return !options_.openNames && style_.named.contains(expr); }
    Polynomial expand(Expr root);
    std::span<const Expr> operandsFollowed(Expr expr) const;
    Polynomial combine(Expr expr, std::array<Polynomial, 3>& operands);
    Polynomial product(const Polynomial& a, const Polynomial& b);
    Polynomial::Term asOneTerm(const Polynomial& polynomial);
    Expr nodeOf(const Polynomial& polynomial);
    void spend(std::size_t work);

    Polynomial wave(Op op, const Polynomial& angle);
    bool isWave(Expr atom) const { return angles_.contains(atom); }
    Polynomial asSingleWaves(const Polynomial& polynomial);
    Polynomial timesWave(const Polynomial& singleWaves, Expr atom);
    Polynomial withoutSquaresOf(Op op, const Polynomial& polynomial);
    Polynomial withShortestWaves(const Polynomial& polynomial);
    Polynomial withoutVanishingFractions(const Polynomial& polynomial);

    Graph& graph_;
    const TermStyle& style_;
    Options options_;
    std::size_t& allowance_;
    std::map<std::vector<std::pair<Monomial, double>>, Expr> nodeOfSum_;
    std::unordered_map<Expr, Polynomial> sums_;   ///< What each atom that is a sum stands for.
    std::unordered_map<Expr, Polynomial> angles_; ///< The argument of each atom that is a sine or cosine.
};

} // namespace oscilla
