#include "core/expr/formula_text.h"

#include "core/base/text.h"

namespace oscilla {
namespace {

using Kind = Formula::Kind;

std::string numpyFunction(const std::string& name) {
    if (name == "asin" || name == "acos" || name == "atan" || name == "atan2")
        return "np.arc" + name.substr(1);
    return name == "min" ? "np.minimum" : name == "max" ? "np.maximum" : "np." + name;
}

class LinePrinter {
public:
    explicit LinePrinter(Dialect dialect) : dialect_(dialect) {}

    std::string print(const Formula& formula) const {
        const std::vector<Formula>& parts = formula.parts;
        switch (formula.kind) {
        case Kind::Symbol:
            return formula.text == "pi" && dialect_ == Dialect::Python
                       ? "np.pi"
                       : formula.text + std::string(formula.dots, '\'');
        case Kind::Number:
        case Kind::Words: return formula.text;
        case Kind::Sum: return sum(parts);
        case Kind::Negation: return "-" + print(parts[0]);
        case Kind::Product: return list(parts, "*");
        case Kind::Fraction:
            return print(Formula(parts[0]).asFactor()) + "/" +
                   (parts[1].kind == Kind::Power ? print(parts[1]) : tight(parts[1]));
        case Kind::Power:
            return print(parts[0]) + (dialect_ == Dialect::Python ? "**" : "^") + tight(parts[1]);
        case Kind::Brackets:
            // Truth values are no numbers to NumPy or MATLAB: they add like logic, or have no sine.
            return (formula.isComparison() ? numberType() : "") + "(" + print(parts[0]) + ")";
        case Kind::Call: return call(formula);
        case Kind::Relation: return list(parts, " " + formula.text + " ");
        case Kind::Element: return tight(parts[0]) + "[" + formula.text + "]";
        case Kind::Matrix: return matrix(formula);
        }
        return {};
    }

private:
    std::string numberType() const {
        return dialect_ == Dialect::Python ? "float" : dialect_ == Dialect::Matlab ? "double" : "";
    }

    std::string list(std::span<const Formula> parts, const std::string& separator) const {
        std::vector<std::string> texts;
        for (const Formula& part : parts)
            texts.push_back(print(part));
        return joined(texts, separator);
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
            return (dialect_ == Dialect::Python ? numpyFunction(formula.text) : formula.text) + "(" +
                   list(parts, ", ") + ")";
        const std::string condition = print(parts[0].isComparison() ? parts[0].parts[0] : parts[0]);
        if (dialect_ == Dialect::Python)
            return "(" + print(parts[1]) + " if " + condition + " else " + print(parts[2]) + ")";
        return (dialect_ == Dialect::Matlab ? "choose(" : "if(") + condition + ", " +
               list(std::span(parts).subspan(1), ", ") + ")";
    }

    std::string matrix(const Formula& formula) const {
        std::vector<std::string> rows;
        for (std::size_t first = 0; first < formula.parts.size(); first += formula.columns)
            rows.push_back(list(std::span(formula.parts).subspan(first, formula.columns), ", "));
        return "[" + joined(rows, "; ") + "]";
    }

    Dialect dialect_;
};

} // namespace

std::string textOf(const Formula& formula, Dialect dialect) {
    return LinePrinter(dialect).print(formula);
}

} // namespace oscilla
