#include "core/expr/math_layout.h"

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/expr/spelling.h"

#include <algorithm>

namespace oscilla {
namespace {

using Piece = MathLayout::Kind;
using Row = std::vector<MathLayout>;

MathLayout rowOf(Row parts) {
    return {Piece::Row, {}, std::move(parts)};
}

MathLayout fenced(std::string opening, MathLayout inner) {
    return {Piece::Fence, std::move(opening), {std::move(inner)}};
}

MathLayout raised(MathLayout base, MathLayout exponent) {
    if (base.kind != Piece::Scripts)
        base = {Piece::Scripts, {}, {std::move(base), {}, {}}};
    base.parts[2] = std::move(exponent);
    return base;
}

/// Letters are italic, and so are axes such as the xx of Ixx. Words and digits are upright.
MathLayout wordLayout(std::string_view word) {
    const std::string_view greek = greekLetter(word);
    const bool letter = word.size() == 1 && !isAsciiDigit(word[0]);
    const bool axes = word.find_first_not_of("xyz") == std::string_view::npos;
    return {letter || axes || !greek.empty() ? Piece::Italic : Piece::Upright,
            std::string(greek.empty() ? word : greek)};
}

MathLayout symbolLayout(const Formula& symbol) {
    const std::string_view name = symbol.text;
    std::size_t stemEnd = std::min(name.find_first_of("0123456789_"), name.size());
    if (stemEnd >= 2 && stemEnd <= 3 &&
        name.substr(1, stemEnd - 1).find_first_not_of("xyz") == std::string_view::npos)
        stemEnd = 1;
    const std::vector<std::string> indices =
        splitList(name.substr(stemEnd + name.substr(stemEnd).starts_with('_')), '_');
    const bool splits = stemEnd > 0 && !name.ends_with('_') && name.find("__") == std::string_view::npos;

    MathLayout stem = wordLayout(splits ? name.substr(0, stemEnd) : name);
    if (symbol.bold)
        stem.kind = Piece::Bold;
    if (symbol.dots > 0)
        stem = {Piece::Dotted, {}, {std::move(stem)}, static_cast<std::size_t>(symbol.dots)};
    if (!splits || stemEnd == name.size())
        return stem;
    Row below;
    for (const std::string& index : indices) {
        if (!below.empty())
            below.push_back({Piece::Upright, ","});
        below.push_back(wordLayout(index));
    }
    return {Piece::Scripts, {}, {std::move(stem), rowOf(std::move(below)), {}}};
}

void appendNumber(Row& row, const std::string& digits) {
    const std::size_t mark = digits.find('e');
    if (mark == std::string::npos) {
        row.push_back({Piece::Upright, digits});
        return;
    }
    if (digits.substr(0, mark) != "1")
        row.insert(row.end(), {{Piece::Upright, digits.substr(0, mark)}, {Piece::Upright, "×"}});
    const int exponent = std::stoi(digits.substr(mark + 1));
    row.push_back(raised({Piece::Upright, "10"},
                         {Piece::Upright, (exponent < 0 ? "−" : "") + std::to_string(std::abs(exponent))}));
}

const Formula& baseOf(const Formula& factor) {
    return factor.kind == Formula::Kind::Power ? factor.parts[0] : factor;
}

bool isTrigonometric(const Formula& call) {
    const std::string& name = call.text;
    return call.kind == Formula::Kind::Call &&
           (name.starts_with("sin") || name.starts_with("cos") || name.starts_with("tan"));
}

void append(Row& row, const Formula& formula, bool mayEndOpen = true);

/// sin θ needs no brackets, unless a factor follows that could be read as a part of the angle.
void appendCall(Row& row, const Formula& call, const Formula* exponent, bool mayEndOpen) {
    if (call.text == "sqrt" || call.text == "abs" || call.text == "floor") {
        MathLayout inner = layoutOf(call.parts[0]);
        row.push_back(call.text == "sqrt" ? MathLayout{Piece::Root, {}, {std::move(inner)}}
                                          : fenced(call.text == "abs" ? "|" : "⌊", std::move(inner)));
        return;
    }
    const MathLayout name{Piece::Function, call.text};
    row.push_back(exponent ? raised(name, layoutOf(*exponent)) : name);
    if (mayEndOpen && isTrigonometric(call) && call.parts[0].kind == Formula::Kind::Symbol) {
        row.insert(row.end(), {{Piece::Gap}, symbolLayout(call.parts[0])});
        return;
    }
    Row arguments;
    for (const Formula& argument : call.parts) {
        if (!arguments.empty())
            arguments.insert(arguments.end(), {{Piece::Upright, ","}, {Piece::Gap}});
        append(arguments, argument.isComparison() ? argument.parts[0] : argument);
    }
    row.push_back(fenced("(", rowOf(std::move(arguments))));
}

void appendProduct(Row& row, const std::vector<Formula>& factors) {
    for (std::size_t i = 0; i < factors.size(); ++i) {
        const Formula& factor = factors[i];
        const bool numeric =
            baseOf(factor).kind == Formula::Kind::Number ||
            (factor.kind == Formula::Kind::Fraction && factor.parts[0].kind == Formula::Kind::Number);
        if (i > 0)
            row.push_back({Piece::Gap});
        if (i > 0 && numeric)
            row.insert(row.end(), {{Piece::Upright, "·"}, {Piece::Gap}});
        append(row, factor, i + 1 == factors.size() || isTrigonometric(baseOf(factors[i + 1])));
    }
}

void appendPower(Row& row, const Formula& base, const Formula& exponent, bool mayEndOpen) {
    if (isTrigonometric(base) && exponent.kind == Formula::Kind::Number) {
        appendCall(row, base, &exponent, mayEndOpen);
        return;
    }
    append(row, base, false);
    row.back() =
        raised(row.back().kind == Piece::Root ? fenced("(", row.back()) : row.back(), layoutOf(exponent));
}

void append(Row& row, const Formula& formula, bool mayEndOpen) {
    const std::vector<Formula>& parts = formula.parts;
    switch (formula.kind) {
    case Formula::Kind::Symbol: row.push_back(symbolLayout(formula)); break;
    case Formula::Kind::Number: appendNumber(row, formula.text); break;
    case Formula::Kind::Words: row.push_back({Piece::Upright, formula.text}); break;
    case Formula::Kind::Negation:
        row.push_back({Piece::Upright, "−"});
        append(row, parts[0]);
        break;
    case Formula::Kind::Sum:
        append(row, parts[0]);
        for (const Formula& term : std::span(parts).subspan(1)) {
            const bool subtracted = term.kind == Formula::Kind::Negation;
            row.push_back({Piece::Operator, subtracted ? "−" : "+"});
            append(row, subtracted ? term.parts[0] : term);
        }
        break;
    case Formula::Kind::Product: appendProduct(row, parts); break;
    case Formula::Kind::Fraction:
        row.push_back({Piece::Fraction, {}, {layoutOf(parts[0]), layoutOf(parts[1])}});
        break;
    case Formula::Kind::Power: appendPower(row, parts[0], parts[1], mayEndOpen); break;
    case Formula::Kind::Brackets: row.push_back(fenced("(", layoutOf(parts[0]))); break;
    case Formula::Kind::Call: appendCall(row, formula, nullptr, mayEndOpen); break;
    case Formula::Kind::Relation:
        append(row, parts[0]);
        for (const Formula& side : std::span(parts).subspan(1)) {
            row.push_back({Piece::Relation, formula.text == "<=" ? "≤" : formula.text});
            append(row, side);
        }
        break;
    case Formula::Kind::Element:
        row.push_back(
            {Piece::Scripts, {}, {fenced("(", layoutOf(parts[0])), {Piece::Upright, formula.text}, {}}});
        break;
    case Formula::Kind::Matrix: {
        MathLayout grid{.kind = Piece::Grid, .count = formula.columns};
        std::ranges::transform(parts, std::back_inserter(grid.parts), layoutOf);
        row.push_back(fenced("[", std::move(grid)));
    }
    }
}

} // namespace

MathLayout layoutOf(const Formula& formula) {
    Row row;
    append(row, formula);
    return rowOf(std::move(row));
}

} // namespace oscilla
