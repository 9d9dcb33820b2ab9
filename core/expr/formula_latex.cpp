#include "core/expr/formula_text.h"
#include "core/expr/math_layout.h"
#include "core/expr/parser.h"
#include "core/expr/spelling.h"

#include <algorithm>

namespace oscilla {
namespace {

std::string latexCharacters(std::string_view text) {
    constexpr std::pair<std::string_view, std::string_view> commands[] = {
        {"−", "-"},       {"·", "\\cdot "},  {"×", "\\times "},   {"≤", "\\le "},
        {"…", "\\dots "}, {"⋮", "\\vdots "}, {"∂", "\\partial "}, {"_", "\\_"}};
    std::string latex;
    while (!text.empty()) {
        const std::string_view character = firstCharacter(text);
        const auto* command =
            std::ranges::find(commands, character, &std::pair<std::string_view, std::string_view>::first);
        const std::string name = plainName(character);
        if (command != std::end(commands))
            latex += command->second;
        else
            latex += greekLetter(name).empty() ? latexText(character) : "\\" + name + " ";
        text.remove_prefix(character.size());
    }
    return latex;
}

std::string latexFunction(const std::string& name) {
    for (const std::string_view builtIn :
         {"sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "log", "min", "max"})
        if (name == builtIn)
            return "\\" + name + " ";
    return name == "asin" || name == "acos" || name == "atan"
               ? "\\arc" + name.substr(1) + " "
               : "\\operatorname{" + latexCharacters(name) + "}";
}

std::string latexOfLayout(const MathLayout& layout);

/// Without the space that ends a command, where nothing follows that needs it.
std::string closedLatex(const MathLayout& layout) {
    std::string latex = latexOfLayout(layout);
    if (latex.ends_with(' '))
        latex.pop_back();
    return latex;
}

std::string braced(const MathLayout& layout) {
    return "{" + closedLatex(layout) + "}";
}

std::string latexOfRow(const std::vector<MathLayout>& parts) {
    const auto isFunction = [](const MathLayout& part) {
        return (part.kind == MathLayout::Kind::Scripts ? part.parts[0] : part).kind ==
               MathLayout::Kind::Function;
    };
    std::string latex;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        // LaTeX spaces the names of functions by itself.
        const bool spaced =
            parts[i].kind == MathLayout::Kind::Gap && (isFunction(parts[i - 1]) || isFunction(parts[i + 1]));
        const std::string piece = spaced ? " " : latexOfLayout(parts[i]);
        if (latex.ends_with(' ') &&
            (piece.starts_with(' ') || piece.starts_with("\\,") || piece.starts_with("\\left")))
            latex.pop_back();
        latex += piece;
    }
    return latex;
}

std::string latexOfGrid(const MathLayout& grid) {
    std::string latex = "\\begin{bmatrix} ";
    for (std::size_t i = 0; i < grid.parts.size(); ++i)
        latex += (i == 0 ? "" : i % grid.count == 0 ? " \\\\ " : " & ") + latexOfLayout(grid.parts[i]);
    return latex + " \\end{bmatrix}";
}

std::string latexOfLayout(const MathLayout& layout) {
    using Piece = MathLayout::Kind;
    const std::vector<MathLayout>& parts = layout.parts;
    const std::string text = latexCharacters(layout.text);
    switch (layout.kind) {
    case Piece::Row: return latexOfRow(parts);
    case Piece::Italic: return text;
    case Piece::Upright:
        if (layout.text.find(' ') != std::string::npos)
            return "\\text{" + latexText(layout.text) + "}";
        return isName(layout.text) ? "\\mathrm{" + text + "}" : text;
    case Piece::Bold: return "\\mathbf{" + text + "}";
    case Piece::Function: return latexFunction(layout.text);
    case Piece::Operator:
    case Piece::Relation: return " " + text + (text.ends_with(' ') ? "" : " ");
    case Piece::Gap: return "\\,";
    case Piece::Fraction: return "\\frac" + braced(parts[0]) + braced(parts[1]);
    case Piece::Scripts:
        return closedLatex(parts[0]) + (parts[1].isEmpty() ? "" : "_" + braced(parts[1])) +
               (parts[2].isEmpty() ? "" : "^" + braced(parts[2]));
    case Piece::Dotted: return (layout.count == 1 ? "\\dot" : "\\ddot") + braced(parts[0]);
    case Piece::Root: return "\\sqrt" + braced(parts[0]);
    case Piece::Fence:
        if (layout.text == "[")
            return latexOfLayout(parts[0]);
        if (layout.text == "⌊")
            return "\\left\\lfloor " + latexOfLayout(parts[0]) + "\\right\\rfloor ";
        return "\\left" + layout.text + latexOfLayout(parts[0]) +
               (layout.text == "|" ? "\\right|" : "\\right)");
    case Piece::Grid: return latexOfGrid(layout);
    }
    return {};
}

} // namespace

std::string latexOf(const Formula& formula) {
    return closedLatex(layoutOf(formula));
}

std::string latexText(std::string_view text) {
    std::string latex;
    for (const char c : text) {
        if (c == '\\' || c == '^' || c == '~')
            latex += c == '\\'  ? "\\textbackslash{}"
                     : c == '^' ? "\\textasciicircum{}"
                                : "\\textasciitilde{}";
        else if (std::string_view("#$%&_{}").find(c) != std::string_view::npos)
            latex += {'\\', c};
        else
            latex += c >= 0 && c < ' ' ? ' ' : c;
    }
    return latex;
}

} // namespace oscilla
