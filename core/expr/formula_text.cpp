#include "core/expr/formula_text.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace oscilla {
namespace {

using Kind = Formula::Kind;

class LinePrinter {
public:
    std::string print(const Formula& formula) const {
        const std::vector<Formula>& parts = formula.parts;
        switch (formula.kind) {
        case Kind::Symbol: return formula.text + std::string(formula.dots, '\'');
        case Kind::Number:
        case Kind::Words: return formula.text;
        case Kind::Sum: return sum(parts);
        case Kind::Negation: return "-" + print(parts[0]);
        case Kind::Product: return list(parts, "*");
        case Kind::Fraction:
            return print(Formula(parts[0]).asFactor()) + "/" +
                   (parts[1].kind == Kind::Power ? print(parts[1]) : tight(parts[1]));
        case Kind::Power: return print(parts[0]) + "^" + tight(parts[1]);
        case Kind::Brackets: return "(" + print(parts[0]) + ")";
        case Kind::Call: return call(formula);
        case Kind::Relation: return list(parts, " " + formula.text + " ");
        case Kind::Element: return tight(parts[0]) + "[" + formula.text + "]";
        case Kind::Matrix: return matrix(formula);
        }
        return {};
    }

private:
    std::string list(std::span<const Formula> parts, const std::string& separator) const {
        return joined(listOf(parts, [&](const Formula& part) { return print(part); }), separator);
    }

    /// In brackets, unless it is one piece.
    std::string tight(const Formula& formula) const {
        const bool onePiece =
            formula.parts.empty() || formula.kind == Kind::Brackets || formula.kind == Kind::Call;
        return onePiece ? print(formula) : "(" + print(formula) + ")";
    }

    std::string sum(std::span<const Formula> terms) const {
        std::string text = print(terms[0]);
        for (const Formula& term : terms.subspan(1))
            text += term.kind == Kind::Negation ? " - " + print(term.parts[0]) : " + " + print(term);
        return text;
    }

    std::string call(const Formula& formula) const {
        const std::vector<Formula>& parts = formula.parts;
        if (formula.text != "if")
            return formula.text + "(" + list(parts, ", ") + ")";
        const std::string condition = print(parts[0].isComparison() ? parts[0].parts[0] : parts[0]);
        return "if(" + condition + ", " + list(std::span(parts).subspan(1), ", ") + ")";
    }

    std::string matrix(const Formula& formula) const {
        std::vector<std::string> rows;
        for (std::size_t first = 0; first < formula.parts.size(); first += formula.columns)
            rows.push_back(list(std::span(formula.parts).subspan(first, formula.columns), ", "));
        return "[" + joined(rows, "; ") + "]";
    }
};

} // namespace

std::string textOf(const Formula& formula) {
    return LinePrinter().print(formula);
}

} // namespace oscilla
