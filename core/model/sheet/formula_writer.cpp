#include "core/model/sheet/formula_writer.h"

#include <map>

namespace oscilla {

Simplifier textbookSimplifier(const Model& model, Graph& graph) {
    Simplifier simplifier(graph);
    for (std::size_t i = 0; i < model.parameters.size(); ++i) {
        const std::string& name = model.parameters[i].name;
        const std::string stem = name.substr(0, name.find_first_of("0123456789_"));
        if (stem == "m" || stem == "M")
            simplifier.setPrecedence(graph.parameter(i), 2);
        else if (stem == "g" || stem == "k" || stem == "c")
            simplifier.setPrecedence(graph.parameter(i), 1);
    }
    return simplifier;
}

FormulaWriter::FormulaWriter(const Model& model, Graph& graph)
    : model_(model), graph_(graph), simplifier_(textbookSimplifier(model, graph)) {
    for (std::size_t i = 0; i < model.definitions.size(); ++i)
        if (const Expr value = model.definitions[i].value; operandCount(graph[value].op) > 0) {
            definitionOf_.emplace(value, i);
            simplifier_.keep(value);
        }
}

Formula FormulaWriter::asWritten(Expr expr, bool spellOut) {
    const auto symbolOf = [&](Expr part) -> std::optional<Formula> {
        if (const auto renamed = symbols_.find(part); renamed != symbols_.end())
            return renamed->second;
        const Node& node = graph_[part];
        switch (node.op) {
        case Op::Time: return Formula::symbol("t");
        case Op::Parameter: return Formula::symbol(model_.parameters[node.index].name);
        case Op::State: return Formula::symbol(model_.states[node.index].name);
        case Op::Input: return Formula::symbol(inputName(model_, node.index));
        default: break;
        }
        const auto defined = definitionOf_.find(part);
        if (defined == definitionOf_.end())
            return std::nullopt;
        used_.insert(defined->second);
        return Formula::symbol(model_.definitions[defined->second].name);
    };
    return formulaOf(graph_, expr, {symbolOf}, spellOut);
}

/// What was typed stands as it is, but the distances in a rig come of subtracting places.
Expr FormulaWriter::tidied(const NamedExpr& definition) {
    const Node node = graph_[definition.value];
    const bool isSmallRig = model_.rig && model_.derivation && !model_.derivation->mass.empty();
    if (!isSmallRig || node.op != Op::Sqrt || !definition.name.ends_with("_length"))
        return definition.value;
    return graph_.apply(Op::Sqrt, textbookSimplifier(model_, graph_).readable(node.operands[0]));
}

std::vector<Formula> FormulaWriter::definitionsUsed(std::size_t limit) {
    // Writing one definition may name others.
    std::map<std::size_t, Formula> written;
    while (written.size() < std::min(used_.size(), limit))
        for (const std::size_t index : std::set(used_)) {
            const NamedExpr& definition = model_.definitions[index];
            if (written.size() < limit && !written.contains(index))
                written[index] =
                    Formula::equation(Formula::symbol(definition.name), asWritten(tidied(definition), true));
        }
    std::vector<Formula> lines;
    for (auto& [index, line] : written)
        lines.push_back(std::move(line));
    if (used_.size() > lines.size())
        lines.push_back(Formula::words("⋮"));
    return lines;
}

} // namespace oscilla
