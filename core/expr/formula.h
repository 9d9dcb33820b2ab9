#pragma once

#include "core/expr/graph.h"

#include <functional>
#include <string>

namespace oscilla {

/// Mathematics as it is written: a tree with its brackets, ready to print as text, code or LaTeX, or to
/// typeset.
struct Formula {
    enum class Kind {
        Symbol, ///< `text` is a name.
        Number, ///< `text` is its digits, without a sign.
        Words,  ///< `text` stands as it is, upright.
        Sum,    ///< A term that is a Negation is subtracted.
        Negation,
        Product,
        Fraction,
        Power,
        Brackets,
        Call,     ///< `text` is the function.
        Relation, ///< `text` is "=", "<" or "<=", and stands between all parts.
        Element,  ///< Of a vector; `text` is its index.
        Matrix,   ///< The parts are its entries, row by row.
    };

    Kind kind = Kind::Words;
    std::string text;
    std::vector<Formula> parts;
    int dots = 0;            ///< Of a symbol: how many time derivatives.
    bool bold = false;       ///< Of a symbol: it is a vector or a matrix.
    std::size_t columns = 0; ///< Of a matrix.

    static Formula symbol(std::string name, int dots = 0) {
        return {Kind::Symbol, std::move(name), {}, dots};
    }
    static Formula boldSymbol(std::string name, int dots = 0) {
        return {Kind::Symbol, std::move(name), {}, dots, true};
    }
    static Formula number(double value);
    static Formula words(std::string text) { return {Kind::Words, std::move(text)}; }
    static Formula sum(std::vector<Formula> terms) { return {Kind::Sum, {}, std::move(terms)}; }
    static Formula negation(Formula operand);
    static Formula product(std::vector<Formula> factors) { return {Kind::Product, {}, std::move(factors)}; }
    static Formula power(Formula base, Formula exponent);
    static Formula call(std::string function, std::vector<Formula> arguments) {
        return {Kind::Call, std::move(function), std::move(arguments)};
    }
    static Formula equation(Formula left, Formula right) {
        return {Kind::Relation, "=", {std::move(left), std::move(right)}};
    }
    static Formula matrix(std::size_t columns, std::vector<Formula> entries) {
        return {Kind::Matrix, {}, std::move(entries), 0, false, columns};
    }

    /// This in brackets, where it would not hold together as a factor.
    Formula asFactor() &&;
    bool isComparison() const { return kind == Kind::Brackets && parts[0].kind == Kind::Relation; }
    /// The symbols and numbers in it.
    std::size_t length() const;
    bool operator==(const Formula&) const = default;
};

/// How the nodes of a graph are to be written.
struct Notation {
    /// The symbol of each variable, and of any other node that has a name.
    std::function<std::optional<Formula>(Expr)> symbolOf;
    bool namesSignals = true;    ///< step(5) in place of 5 <= t.
    std::size_t maxLength = 600; ///< Past this many symbols, or when nested very deeply, the rest is "…".
    bool keepsGuards = false;    ///< Writes what unguarded() would leave out, as code must.
};

/// The expression as a formula. With `spellOut`, a name that the whole of it has is not used.
Formula formulaOf(const Graph& graph, Expr expr, const Notation& notation, bool spellOut = false);

} // namespace oscilla
