#include "core/model/formula_section.h"

#include "core/base/text.h"
#include "core/expr/formula_text.h"

namespace oscilla {
namespace {

/// Breaks a sum where a line has grown to about the width of a page. `used` counts the symbols on the line.
std::string brokenLatex(const Formula& formula, std::size_t& used) {
    constexpr std::size_t symbolsPerLine = 30;
    if (formula.kind != Formula::Kind::Sum) {
        used += formula.length();
        return latexOf(formula);
    }
    std::string latex;
    for (const Formula& term : formula.parts) {
        const bool subtracted = !latex.empty() && term.kind == Formula::Kind::Negation;
        if (!latex.empty() && used + term.length() > symbolsPerLine) {
            latex += " \\\\\n    &\\quad";
            used = 0;
        }
        latex += (latex.empty() ? ""
                  : subtracted  ? " - "
                                : " + ") +
                 latexOf(subtracted ? term.parts[0] : term);
        used += term.length();
    }
    return latex;
}

/// Lines are aligned at their first "=" when all that stands before it is short, and else at their start.
std::string alignedLatex(const Formula& line, bool atRelation) {
    if (line.kind != Formula::Kind::Relation || line.text != "=")
        return "&" + latexOf(line);
    std::size_t used = 0;
    std::string latex = (atRelation ? "" : "&") + brokenLatex(line.parts[0], used);
    for (std::size_t i = 1; i < line.parts.size(); ++i)
        latex += (atRelation && i == 1 ? " &= " : " = ") + brokenLatex(line.parts[i], used);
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
