#include "core/io/script/script_code.h"

#include "core/expr/calculus.h"
#include "core/expr/functions.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr std::size_t scriptLineWidth = 100;

std::string onOneLine(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return c >= 0 && c < ' '; }, ' ');
    return text;
}

} // namespace

bool isReservedInScripts(std::string_view name, Dialect dialect) {
    constexpr std::string_view inBoth =
        " t pi state initial dt until rates row every columns table mass forces accelerations gain target "
        "held"
        " limit feedback max min break continue else for global if return try while ";
    constexpr std::string_view inPython =
        " False None True and as assert async await class def del elif except finally from import in is "
        "lambda"
        " nonlocal not or pass raise with yield np sys plt solve_ivp simulate name float len sorted zip times"
        " jumps jump edges rows start stop margin solution ";
    constexpr std::string_view inMatlab =
        " case catch classdef do elseif end function otherwise parfor persistent spmd switch unwind_protect"
        " unwind_protect_cleanup end_try_catch end_unwind_protect endarguments endclassdef endenumeration"
        " endevents endfor endfunction endif endmethods endparfor endproperties endspmd endswitch endwhile"
        " arguments p result choose double zeros Inf nargin nargout plot ";
    const std::string word = " " + std::string(name) + " ";
    const bool python = dialect == Dialect::Python;
    return inBoth.find(word) != std::string_view::npos ||
           (python ? inPython : inMatlab).find(word) != std::string_view::npos ||
           (!python && findOpFunction(name));
}

ScriptCode::ScriptCode(const Model& model, Graph& graph, Dialect dialect) : graph_(graph), dialect_(dialect) {
    names_[graph.time()] = "t";
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        name(graph.parameter(i), model.parameters[i].name);
    for (std::size_t i = 0; i < model.states.size(); ++i)
        name(graph.state(i), model.states[i].name);
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        name(graph.input(i), model.inputs[i].name);
    for (const NamedExpr& definition : model.definitions)
        if (operandCount(graph[definition.value].op) > 0 && !names_.contains(definition.value))
            name(definition.value, definition.name);
}

std::string ScriptCode::freshName(std::string wanted) {
    constexpr std::size_t longest = 50; // MATLAB reads 63 characters of a name.
    const std::string stem = (wanted.starts_with('_') ? "x" : "") + wanted.substr(0, longest);
    wanted = stem;
    for (int attempt = 1; isReservedInScripts(wanted, dialect_) || !taken_.insert(wanted).second; ++attempt)
        wanted = stem + "_" + (attempt == 1 ? "" : std::to_string(attempt));
    return wanted;
}

void ScriptCode::name(Expr expr, const std::string& wanted) {
    const bool inStruct = dialect_ == Dialect::Matlab && graph_[expr].dependence.fixed();
    names_[expr] = (inStruct ? "p." : "") + freshName(wanted);
}

std::string ScriptCode::print(Expr expr, bool spellOut) const {
    const auto symbolOf = [&](Expr part) {
        const auto found = names_.find(part);
        return found == names_.end() ? std::nullopt : std::optional(Formula::symbol(found->second));
    };
    const Notation notation{.symbolOf = symbolOf, .namesSignals = false, .maxLength = Graph::maxNodes};
    return textOf(formulaOf(graph_, expr, notation, spellOut), dialect_);
}

std::string ScriptCode::statementsFor(std::span<const Expr> roots, std::set<Expr>& written) {
    constexpr std::size_t longestRepeated = 14;
    constexpr std::size_t longest = 60;
    const std::vector<Expr> order = graph_.reachableFrom(roots);
    const Ranks rankOf(order);
    const auto operandsOf = [&](Expr expr) {
        const auto& all = graph_[expr].operands;
        const Expr bare = unguarded(graph_, expr);
        return bare != expr ? std::set{bare}
                            : std::set(all.begin(), all.begin() + operandCount(graph_[expr].op));
    };
    std::vector<std::size_t> uses(order.size());
    for (const Expr root : roots)
        ++uses[rankOf(root)];
    for (std::size_t i = order.size(); i-- > 0;)
        for (const Expr operand : operandsOf(order[i]))
            uses[rankOf(operand)] += uses[i] > 0;

    std::string statements;
    std::vector<std::size_t> lengths(order.size(), 1);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Expr expr = order[i];
        if (uses[i] == 0 || operandCount(graph_[expr].op) == 0)
            continue;
        for (const Expr operand : operandsOf(expr))
            lengths[i] += lengths[rankOf(operand)];
        if (!names_.contains(expr) && lengths[i] > (uses[i] > 1 ? longestRepeated : longest))
            name(expr, "part" + std::to_string(++partCount_));
        if (!names_.contains(expr))
            continue;
        lengths[i] = 1;
        const bool fixed = graph_[expr].dependence.fixed();
        if ((fixed ? constantsWritten_ : written).insert(expr).second)
            (fixed ? constants_ : statements) += statement(names_.at(expr), print(expr, true), !fixed);
    }
    return statements;
}

std::string ScriptCode::statement(const std::string& name, const std::string& value, bool inBody,
                                  const std::string& remark) const {
    const bool python = dialect_ == Dialect::Python;
    return (python && inBody ? "    " : "") + name + " = " + value + (python ? "" : ";") +
           (remark.empty() ? "" : (python ? "  # " : "  % ") + onOneLine(remark)) + "\n";
}

std::string ScriptCode::comment(std::string_view text) const {
    std::string lines;
    const std::string line = onOneLine(std::string(text));
    for (std::string_view rest = line; !rest.empty();) {
        const std::size_t end = std::min(rest.find(' ', scriptLineWidth - 10), rest.size());
        lines += (dialect_ == Dialect::Python ? "# " : "% ") + std::string(rest.substr(0, end)) + "\n";
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return lines;
}

std::string ScriptCode::list(std::span<const std::string> items, std::string_view brackets) const {
    const std::string lineBreak = dialect_ == Dialect::Python ? ",\n            " : ", ...\n    ";
    std::string text(1, brackets[0]);
    std::size_t lineStart = 0;
    for (const std::string& item : items) {
        if (text.size() > 1 && text.size() - lineStart + item.size() > scriptLineWidth - 20) {
            text += lineBreak;
            lineStart = text.size();
        } else if (text.size() > 1) {
            text += ", ";
        }
        text += item;
    }
    return text + brackets[1];
}

} // namespace oscilla
