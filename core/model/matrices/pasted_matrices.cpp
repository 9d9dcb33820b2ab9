#include "core/model/matrices/pasted_matrices.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/toml_tree.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

using PastedRows = std::vector<std::vector<std::string>>;

/// The parts between any of the separators, outside brackets. Empty ones are dropped.
std::vector<std::string> partsOutsideBrackets(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    int depth = 0;
    for (std::size_t i = 0, start = 0; i <= text.size(); ++i) {
        if (i < text.size() && (depth > 0 || separators.find(text[i]) == std::string_view::npos)) {
            depth += (text[i] == '(' || text[i] == '[') - (text[i] == ')' || text[i] == ']');
            continue;
        }
        if (const std::string_view part = trimmed(text.substr(start, i - start)); !part.empty())
            parts.emplace_back(part);
        start = i + 1;
    }
    return parts;
}

/// As in MATLAB, "a -b" is two entries, and "a - b" is one.
std::vector<std::string> entriesOfPastedRow(std::string_view row, bool commasAlone) {
    std::vector<std::string> entries;
    for (const std::string& cell : partsOutsideBrackets(row, ",")) {
        bool goesOn = false;
        for (const std::string& word :
             commasAlone ? std::vector{cell} : partsOutsideBrackets(cell, " \t\n")) {
            const bool isOperator = word == "+" || word == "-" || word.find_first_of("*/^") == 0;
            if (entries.empty() || (!goesOn && !isOperator))
                entries.push_back(word);
            else
                entries.back() += " " + word;
            goesOn = std::string_view("+-*/^").find(word.back()) != std::string_view::npos;
        }
    }
    return entries;
}

/// Without comments, continuation marks, prompts, imports, and the name of NumPy.
std::string codeOfPaste(std::string_view text) {
    std::string code;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        std::string_view line = text.substr(start, end - start);
        line = trimmed(line.substr(0, line.find_first_of("%#")));
        line = trimmed(line.substr(std::min(line.find_first_not_of('>'), line.size())));
        const bool goesOn = line.ends_with("...");
        if (!line.starts_with("import ") && !line.starts_with("from "))
            code.append(line.substr(0, line.size() - (goesOn ? 3 : 0))).append(goesOn ? " " : "\n");
    }
    for (const std::string_view prefix : {"numpy.", "np."})
        for (std::size_t at = 0; (at = code.find(prefix, at)) != std::string::npos;)
            code.replace(at, prefix.size(), code.compare(at + prefix.size(), 4, "ones") == 0 ? "np_" : "");
    return code;
}

PastedRows diagonalRows(const std::vector<std::string>& diagonal) {
    PastedRows rows(diagonal.size(), std::vector<std::string>(diagonal.size(), "0"));
    for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i][i] = diagonal[i];
    return rows;
}

PastedRows scaledRows(PastedRows rows, const std::string& factor) {
    const auto grouped = [](const std::string& text) {
        return text.find_first_of("+-", 1) == std::string::npos || parseNumber(text) ? text
                                                                                     : "(" + text + ")";
    };
    for (auto& row : rows)
        for (std::string& entry : row) {
            const auto number = parseNumber(entry);
            if (number && parseNumber(factor))
                entry = roundedText(*number * *parseNumber(factor), 15);
            else if (number != 0.0)
                entry = number == 1.0    ? factor
                        : number == -1.0 ? "-" + grouped(factor)
                                         : grouped(entry) + "*" + grouped(factor);
        }
    return rows;
}

PastedRows transposedRows(const PastedRows& rows) {
    PastedRows columns;
    for (const auto& row : rows) {
        columns.resize(std::max(columns.size(), row.size()));
        for (std::size_t j = 0; j < row.size(); ++j)
            columns[j].push_back(row[j]);
    }
    return columns;
}

PastedRows pastedMatrix(std::string_view text, int depth = 0);

PastedRows calledMatrix(std::string_view name, std::string_view inside, int depth) {
    constexpr double largest = 500;
    const std::vector<std::string> arguments = partsOutsideBrackets(inside, ",");
    if (arguments.empty())
        return {};
    if (name == "array" || name == "matrix" || name == "asarray")
        return pastedMatrix(arguments[0], depth);
    if (name == "diag" && arguments.size() == 1) {
        PastedRows list = pastedMatrix(inside, depth);
        list = list.size() > 1 ? transposedRows(list) : list;
        return list.size() == 1 && list[0].size() <= largest ? diagonalRows(list[0]) : PastedRows();
    }
    const bool isTuple = inside.starts_with('(') && inside.ends_with(')');
    const auto sizes =
        listOf(partsOutsideBrackets(isTuple ? inside.substr(1, inside.size() - 2) : inside, ","),
               [&](const std::string& size) {
                   const double value = parseNumber(size).value_or(0);
                   return static_cast<std::size_t>(value >= 1 && value <= largest ? value : 0);
               });
    if (sizes.empty() || sizes.size() > 2 || sizes.back() == 0)
        return {};
    if (name == "zeros" || name == "ones" || name == "np_ones") // Of one size, NumPy's is not square.
        return {name == "np_ones" && sizes.size() == 1 ? 1 : sizes[0],
                std::vector<std::string>(sizes.back(), name == "zeros" ? "0" : "1")};
    return name == "eye" && sizes[0] == sizes.back() ? diagonalRows(std::vector<std::string>(sizes[0], "1"))
                                                     : PastedRows();
}

/// No rows where the text is no matrix.
PastedRows pastedMatrix(std::string_view text, int depth) {
    text = trimmed(text);
    if (++depth > 8 || text.empty())
        return {};
    const auto isSum = [](std::string_view part) {
        return !parseNumber(part) && partsOutsideBrackets(part, "+-").size() > 1;
    };
    if (const auto factors = partsOutsideBrackets(text, "*");
        factors.size() == 2 && std::ranges::none_of(factors, isSum)) {
        const PastedRows left = pastedMatrix(factors[0], depth);
        const PastedRows right = pastedMatrix(factors[1], depth);
        return left.empty() == right.empty() ? PastedRows()
               : left.empty()                ? scaledRows(right, factors[0])
                                             : scaledRows(left, factors[1]);
    }
    if (isSum(text))
        return {};
    if (text[0] == '-')
        return scaledRows(pastedMatrix(text.substr(1), depth), "-1");
    if (text.ends_with('\'') || text.ends_with(".T"))
        return transposedRows(
            pastedMatrix(text.substr(0, text.size() - (text.back() == 'T' ? 2 : 1)), depth));
    if (const std::size_t bracket = text.find('(');
        text.ends_with(')') && bracket != std::string_view::npos && isName(text.substr(0, bracket)))
        return calledMatrix(text.substr(0, bracket),
                            trimmed(text.substr(bracket + 1, text.size() - bracket - 2)), depth);
    if (text.size() < 2 || text[0] != '[' || text.back() != ']')
        return {};
    const std::string_view inside = trimmed(text.substr(1, text.size() - 2));
    const bool nested = inside.starts_with('[');
    PastedRows rows;
    for (const std::string& row : partsOutsideBrackets(inside, nested ? ", \n" : ";\n")) {
        if (nested && (row.size() < 2 || row[0] != '[' || row.back() != ']'))
            return {};
        rows.push_back(entriesOfPastedRow(nested ? row.substr(1, row.size() - 2) : row,
                                          nested && row.find(',') != std::string::npos));
    }
    return rows;
}

std::string pastedValueText(const std::string& entry) {
    const auto number = parseNumber(entry);
    if (!number)
        return tomlString(entry);
    const std::string text = exactText(*number + 0.0);
    return std::abs(*number) < 1e15 || text.find('e') != std::string::npos ? text : text + ".0";
}

/// Empty unless the rows are of one length, and hold only what may be an expression.
std::string pastedRowsText(const PastedRows& rows, std::string_view separator) {
    std::vector<std::string> texts;
    for (const auto& row : rows) {
        const auto isOdd = [](const std::string& entry) {
            return entry.find_first_of("[]\"':=") != std::string::npos ||
                   entry.find("...") != std::string::npos;
        };
        if (row.empty() || row.size() != rows[0].size() || std::ranges::any_of(row, isOdd))
            return {};
        texts.push_back("[" + joined(listOf(row, pastedValueText)) + "]");
    }
    return texts.empty() ? "" : "[" + joined(texts, separator) + "]";
}

/// Names and what is assigned to them. Rows that MATLAB prints under "K =" become a matrix in brackets.
std::vector<std::pair<std::string, std::string>> pastedAssignments(const std::string& code) {
    std::vector<std::pair<std::string, std::string>> assignments;
    bool printed = false;
    for (const std::string& statement : partsOutsideBrackets(code, ";\n")) {
        if (const auto sides = partsOutsideBrackets(statement, "=");
            statement.find('=') != std::string::npos && !sides.empty() && sides.size() < 3 &&
            isName(sides[0])) {
            printed = sides.size() == 1;
            assignments.emplace_back(sides[0], printed ? "" : sides[1]);
        } else if (!printed) {
            return {};
        } else if (std::string& value = assignments.back().second;
                   statement.ends_with('*') || statement.find('[') != std::string::npos) {
            value += statement;
        } else if (value.ends_with(']')) {
            value.insert(value.size() - 1, ";" + statement);
        } else {
            value += "[" + statement + "]";
        }
    }
    return assignments;
}

bool isValidToml(const std::string& text) {
    try {
        parseToml(text, "");
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

std::optional<std::string> matricesFromPaste(std::string_view pasted, std::string_view around) {
    const std::string text(pasted);
    if (text.size() > 1 << 20 || text.find('"') != std::string::npos || isValidToml(text) ||
        isValidToml("M = " + text))
        return std::nullopt;
    const std::string code = codeOfPaste(text);
    if (const PastedRows rows = pastedMatrix(code.substr(0, code.find_last_not_of("; \n") + 1));
        rows.size() > 1)
        if (std::string list = pastedRowsText(rows, ", "); !list.empty())
            return list;

    std::string matrices;
    std::string parameters;
    for (const auto& [name, value] : pastedAssignments(code)) {
        const std::string rows = pastedRowsText(pastedMatrix(value), ",\n     ");
        const bool isMatrix =
            name.size() == 1 && std::string_view("MCKABD").find(name[0]) != std::string_view::npos;
        const bool isRayleigh = name == "C" && value.find_first_of("[]'@") == std::string::npos &&
                                value.find_first_of("MK") != std::string::npos;
        if (isMatrix && (!rows.empty() || parseNumber(value) || isRayleigh))
            matrices += name + " = " + (rows.empty() ? pastedValueText(value) : rows) + "\n";
        else if (!isMatrix && parseNumber(value))
            parameters += name + " = " + pastedValueText(value) + "\n";
        else
            return std::nullopt;
    }
    if (matrices.find('[') == std::string::npos)
        return std::nullopt;
    return (around.find("[matrices]") == std::string_view::npos ? "[matrices]\n" : "") + matrices +
           (parameters.empty() ? "" : "\n[parameters]\n" + parameters);
}

} // namespace oscilla
