#include "core/model/sheet/formula_section.h"

#include "core/base/text.h"
#include "core/expr/formula_text.h"

#include <algorithm>

namespace oscilla {
namespace {

/// Widths are in half ems. This one fills an A4 page with margins of 25 mm, beside a short left side.
constexpr std::size_t latexLineWidth = 76;

/// An estimate, from the symbols and the signs between them.
std::size_t printedWidth(const Formula& formula) {
    std::size_t total = 0;
    std::size_t widest = 0;
    for (const Formula& part : formula.parts) {
        const std::size_t width = printedWidth(part);
        total += width;
        widest = std::max(widest, width);
    }
    switch (formula.kind) {
    case Formula::Kind::Symbol: return formula.text.size() == 1 ? 2 : 3;
    case Formula::Kind::Sum: return total + 2 * (formula.parts.size() - 1);
    case Formula::Kind::Fraction: return widest + 1;
    case Formula::Kind::Brackets: return total + 2;
    default: return total + formula.text.size();
    }
}

/// Breaks a formula between terms, where a line has grown to the width of a page. A \left( can't be closed on
/// another line, so the brackets that span lines have a fixed size.
class LatexLines {
public:
    std::string write(const Formula& formula) {
        const std::vector<Formula>& parts = formula.parts;
        if (formula.kind == Formula::Kind::Sum)
            return sum(parts);
        const std::size_t width = printedWidth(formula);
        if (width > latexLineWidth) {
            if (formula.kind == Formula::Kind::Negation)
                return "-" + write(parts[0]);
            if (formula.kind == Formula::Kind::Brackets)
                return bracketed(parts[0]);
            if (formula.kind == Formula::Kind::Power && parts[0].kind == Formula::Kind::Brackets)
                return write(parts[0]) + "^{" + latexOf(parts[1]) + "}";
            if (formula.kind == Formula::Kind::Product)
                return product(parts);
            if (formula.kind == Formula::Kind::Fraction) {
                const std::string top = bracketed(parts[0]);
                const std::string gap = makeRoomFor(parts[1]);
                return top + gap + " \\big/ " + bracketed(parts[1]);
            }
        }
        used_ += width;
        return latexOf(formula);
    }

private:
    std::string bracketed(const Formula& inner) { return "\\bigl(" + write(inner) + "\\bigr)"; }

    std::string makeRoomFor(const Formula& next) {
        used_ += 2;
        if (used_ + printedWidth(next) <= latexLineWidth)
            return {};
        used_ = 4;
        return " \\\\\n    &\\quad";
    }

    std::string sum(const std::vector<Formula>& terms) {
        std::string latex = write(terms[0]);
        for (const Formula& term : std::span(terms).subspan(1)) {
            const bool subtracted = term.kind == Formula::Kind::Negation;
            latex += makeRoomFor(term) + (subtracted ? " - " : " + ");
            latex += write(subtracted ? term.parts[0] : term);
        }
        return latex;
    }

    /// Narrow factors stay together, and a dot stands between them and a wide one.
    std::string product(const std::vector<Formula>& factors) {
        std::vector<Formula> groups;
        for (const Formula& factor : factors) {
            if (groups.empty() || printedWidth(groups.back()) + printedWidth(factor) > latexLineWidth)
                groups.push_back(Formula::product({}));
            groups.back().parts.push_back(factor);
        }
        std::string latex;
        for (const Formula& group : groups) {
            if (!latex.empty())
                latex += (printedWidth(group) > latexLineWidth ? "" : makeRoomFor(group)) + " \\cdot ";
            latex += write(group.parts.size() == 1 ? group.parts[0] : group);
        }
        return latex;
    }

    std::size_t used_ = 0;
};

/// Lines are aligned at their first "=" when all that stands before it is short, and else at their start.
std::string alignedLatex(const Formula& line, bool atRelation) {
    if (line.kind != Formula::Kind::Relation || line.text != "=")
        return "&" + latexOf(line);
    LatexLines lines;
    std::string latex = (atRelation ? "" : "&") + lines.write(line.parts[0]);
    for (std::size_t i = 1; i < line.parts.size(); ++i)
        latex += (atRelation && i == 1 ? " &= " : " = ") + lines.write(line.parts[i]);
    return latex;
}

} // namespace

std::string sectionsAsText(std::span<const FormulaSection> sections) {
    std::string text;
    for (const FormulaSection& section : sections) {
        text += text.empty() ? "" : "\n";
        for (const std::string& heading : {section.title, section.note})
            text += heading.empty() ? "" : heading + "\n";
        for (const Formula& line : section.lines)
            text += "    " + textOf(line) + "\n";
    }
    return text;
}

std::string sectionsAsLatex(std::span<const FormulaSection> sections) {
    std::string latex;
    for (const FormulaSection& section : sections) {
        latex += latex.empty() ? "" : "\n";
        latex += section.title.empty() ? "" : "\\paragraph{" + latexText(section.title) + "}\n";
        latex += section.note.empty() ? "" : latexText(section.note) + "\n";
        bool atRelation = true;
        for (const Formula& line : section.lines)
            atRelation = atRelation && (line.parts.empty() || line.parts[0].kind != Formula::Kind::Sum);
        std::vector<std::string> lines;
        for (const Formula& line : section.lines)
            lines.push_back("  " + alignedLatex(line, atRelation));
        if (!lines.empty())
            latex += "\\begin{align*}\n" + joined(lines, " \\\\\n") + "\n\\end{align*}\n";
    }
    return latex;
}

} // namespace oscilla
