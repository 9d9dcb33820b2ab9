#include "core/io/script/script_code.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/curve.h"
#include "core/expr/functions.h"
#include "core/io/script/script_templates.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

constexpr std::size_t scriptLineWidth = 100;
constexpr std::size_t longestName = 50; // MATLAB reads 63 characters of a name.

std::string onOneLine(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return c >= 0 && c < ' '; }, ' ');
    return text;
}

std::string nameStem(const std::string& name) {
    return (name.starts_with('_') ? "x" : "") + name.substr(0, longestName);
}

} // namespace

bool isReservedInScripts(std::string_view name, ScriptLanguage language) {
    const bool python = language == ScriptLanguage::Python;
    const std::string_view reserved = (python ? pythonTemplate : matlabTemplate).reserved;
    return reserved.find(" " + std::string(name) + " ") != std::string_view::npos ||
           ScriptArithmetic(language).isHelper(name) || (!python && findOpFunction(name));
}

std::string remarkOn(const Quantity& quantity) {
    return std::string(trimmed(quantity.label + (quantity.unit.empty() ? "" : " (" + quantity.unit + ")")));
}

ScriptCode::ScriptCode(const Model& model, Graph& graph, ScriptLanguage language)
    : graph_(graph), language_(language), python_(language == ScriptLanguage::Python), arithmetic_(language) {
    chooseSafeNames(model);
    name(graph.time(), {"t"});
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        name(graph.parameter(i), {nameOf(model.parameters[i])});
    for (std::size_t i = 0; i < model.states.size(); ++i)
        name(graph.state(i), {nameOf(model.states[i])});
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        name(graph.input(i), {nameOf(model.inputs[i])});
    // Sums and products absorb a leading minus, so of f = -k*x they hold only k*x. That is written as -f.
    for (const bool negated : {false, true})
        for (const NamedExpr& definition : model.definitions) {
            const Node& node = graph[definition.value];
            const Expr held = negated ? node.operands[0] : definition.value;
            if ((node.op == Op::Negate) == negated && operandCount(graph[held].op) > 0)
                name(held, {nameOf(definition), remarkOn(definition), negated});
        }
}

/// Every name that can stay as it is does so, before the others look for free ones.
void ScriptCode::chooseSafeNames(const Model& model) {
    std::vector<std::string> unsafe;
    for (const auto& names : {namesOf(model.parameters), namesOf(model.states), namesOf(model.inputs),
                              namesOf(model.definitions)})
        for (const std::string& name : names) {
            if (name == nameStem(name) && !isReservedInScripts(name, language_))
                safeNames_[name] = freshName(name);
            else
                unsafe.push_back(name);
        }
    for (const std::string& name : unsafe)
        safeNames_[name] = freshName(name);
}

std::string ScriptCode::freshName(const std::string& wanted) {
    const std::string stem = nameStem(wanted);
    std::string name = stem;
    for (int attempt = 1; isReservedInScripts(name, language_) || !taken_.insert(name).second; ++attempt)
        name = stem + "_" + (attempt == 1 ? "" : std::to_string(attempt));
    return name;
}

/// A node keeps its first name.
void ScriptCode::name(Expr expr, Name name) {
    if (graph_[expr].dependence.fixed())
        name.text = constant(name.text);
    names_.emplace(expr, std::move(name));
}

std::string ScriptCode::nameNode(Expr expr, const std::string& wanted) {
    if (!names_.contains(expr))
        name(expr, {freshName(wanted)});
    return names_.at(expr).text;
}

/// The samples of the graph's curves, so that the script reads no file.
std::string ScriptCode::numbers(std::span<const double> values) const {
    std::vector<std::string> texts;
    for (const double value : values)
        texts.push_back(std::isinf(value) ? (python_ ? "np.inf" : "Inf") : exactText(value));
    return list(texts);
}

std::string ScriptCode::nameList(std::vector<std::string> names) const {
    for (std::string& name : names)
        name = python_ ? '"' + name + '"' : '\'' + name + '\'';
    return list(names, python_ ? "[]" : "{}");
}

std::string ScriptCode::column(const std::string& list) const {
    return python_ ? "np.array(" + list + ")" : list + "'";
}

std::string ScriptCode::element(const std::string& name, std::initializer_list<std::size_t> indices) const {
    std::vector<std::string> texts;
    for (const std::size_t index : indices)
        texts.push_back(std::to_string(python_ ? index : index + 1));
    return name + (python_ ? "[" : "(") + joined(texts) + (python_ ? "]" : ")");
}

std::string ScriptCode::returning(const std::string& value) const {
    return python_ ? "return " + value : statement("result", value);
}

std::string ScriptCode::tables() const {
    std::string text;
    for (std::size_t number = 0; const auto& [name, curve] : graph_.curves()) {
        const auto numbers = [&](const std::vector<double>& values) {
            return list(listOf(values, exactText));
        };
        const std::string holds = curve->shape() == Curve::Shape::Recorded ? "0" : "1";
        const std::string remark = comment(name.empty() ? "A recording" : name);
        if (python_)
            text += remark + "(np.array(" + numbers(curve->x()) + ", float),\nnp.array(" +
                    numbers(curve->y()) + ", float),\n" + numbers(curve->slopes()) + ", " + holds + "),\n";
        else
            text += remark + "saved(" + std::to_string(++number) + ", :) = {" + numbers(curve->x()) +
                    ", ...\n" + numbers(curve->y()) + ", ...\n" + numbers(curve->slopes()) + ", " + holds +
                    "};\n";
    }
    if (text.empty())
        return text;
    return python_ ? "\n\ntables = [\n" + text + "]\n"
                   : "\nfunction [xs, ys, slopes, holds] = tables(number)\npersistent saved\nif "
                     "isempty(saved)\nsaved = {};\n" +
                         text + "end\n[xs, ys, slopes, holds] = saved{number + 1, :};\nend\n";
}

Formula ScriptCode::formula(Expr expr, bool spellOut) const {
    const auto symbolOf = [&](Expr part) -> std::optional<Formula> {
        const auto found = names_.find(part);
        if (found == names_.end())
            return std::nullopt;
        const Formula symbol = Formula::symbol(found->second.text);
        return found->second.negated ? Formula::negation(symbol) : symbol;
    };
    const Notation notation{
        .symbolOf = symbolOf, .namesSignals = false, .maxLength = Graph::maxNodes, .keepsGuards = true};
    return formulaOf(graph_, expr, notation, spellOut);
}

std::string ScriptCode::valueCode(Expr expr) {
    return python_ && graph_.constantValue(expr) ? "np.float64(" + code(expr) + ")" : code(expr);
}

std::string ScriptCode::statementsFor(std::span<const Expr> roots, std::set<Expr>& written) {
    constexpr std::size_t longestRepeated = 14;
    constexpr std::size_t longest = 60;
    const std::vector<Expr> order = graph_.reachableFrom(roots);
    const Ranks rankOf(order);
    const auto operandsOf = [&](Expr expr) {
        const auto& all = graph_[expr].operands;
        return std::set(all.begin(), all.begin() + operandCount(graph_[expr].op));
    };
    std::vector<std::size_t> uses(order.size());
    for (const Expr root : roots)
        ++uses[rankOf(root)];
    for (const Expr expr : order)
        for (const Expr operand : operandsOf(expr))
            ++uses[rankOf(operand)];

    std::string statements;
    std::vector<std::size_t> lengths(order.size(), 1);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Expr expr = order[i];
        if (operandCount(graph_[expr].op) == 0)
            continue;
        for (const Expr operand : operandsOf(expr))
            lengths[i] += lengths[rankOf(operand)];
        if (!names_.contains(expr) && lengths[i] > (uses[i] > 1 ? longestRepeated : longest))
            name(expr, {freshName("part" + std::to_string(++partCount_))});
        if (!names_.contains(expr))
            continue;
        lengths[i] = 1;
        const bool fixed = graph_[expr].dependence.fixed();
        if (!(fixed ? constantsWritten_ : written).insert(expr).second)
            continue;
        const auto& [text, remark, negated] = names_.at(expr);
        const Formula value = formula(expr, true);
        (fixed ? constants_ : statements) +=
            statement(text, arithmetic_.code(negated ? Formula::negation(value) : value), remark);
    }
    return statements;
}

std::string ScriptCode::statement(const std::string& name, const std::string& value,
                                  const std::string& remark) const {
    return name + " = " + value + (python_ ? "" : ";") +
           (remark.empty() ? "" : (python_ ? "  # " : "  % ") + onOneLine(remark)) + "\n";
}

std::string ScriptCode::comment(std::string_view text) const {
    std::string lines;
    const std::string line = onOneLine(std::string(text));
    for (std::string_view rest = line; !rest.empty();) {
        const std::size_t end = std::min(rest.find(' ', scriptLineWidth - 10), rest.size());
        lines += (python_ ? "# " : "% ") + std::string(rest.substr(0, end)) + "\n";
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return lines;
}

std::string ScriptCode::list(std::span<const std::string> items, std::string_view brackets) const {
    const std::string lineBreak = python_ ? ",\n    " : ", ...\n    ";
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
