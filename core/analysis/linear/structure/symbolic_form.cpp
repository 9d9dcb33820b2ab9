#include "core/analysis/linear/structure/symbolic_form.h"

#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "core/model/mechanism/motion_terms.h"
#include "core/model/sheet/formula_writer.h"

#include <algorithm>
#include <numeric>

namespace oscilla {
namespace {

constexpr std::size_t maxSymbolicStates = 16;
constexpr std::size_t maxReadableEntry = 150; // In symbols.
constexpr std::size_t maxReadableRow = 40;

/// Writes derivatives and other parts of one model's equations.
class SymbolicSheet {
public:
    explicit SymbolicSheet(const Model& model) : model_(model), graph_(model.graph), writer_(model, graph_) {}

    Graph& graph() { return graph_; }

    /// The derivatives of the roots by these states or inputs, row by row.
    std::vector<Expr> slopes(std::span<const Expr> roots, Op kind, std::span<const std::size_t> variables) {
        std::vector<Expr> entries;
        for (const Expr root : roots)
            for (const std::size_t variable : variables)
                entries.push_back(derivative(graph_, root, graph_.variable(kind, variable)));
        return entries;
    }

    /// "name = [ … ]", or where that is too wide, the entries that are not zero, one a line.
    void addMatrix(const std::string& name, std::string note, std::span<const Expr> exprs,
                   std::size_t columns) {
        if (exprs.empty())
            return;
        std::vector<Formula> entries;
        std::vector<std::size_t> widths(columns);
        for (const Expr expr : exprs) {
            std::size_t& width = widths[entries.size() % columns];
            width = std::max(width, entries.emplace_back(writer_.simplified(expr)).length());
        }
        FormulaSection section{{}, std::move(note), {}};
        if (std::ranges::max(widths) > maxReadableEntry) {
            section.note += " " + name + " is too long to read in symbols.";
        } else if (std::reduce(widths.begin(), widths.end()) <= maxReadableRow) {
            section.lines = {
                Formula::equation(Formula::boldSymbol(name), Formula::matrix(columns, std::move(entries)))};
        } else {
            section.note += " These entries of " + name + " are not 0:";
            for (std::size_t k = 0; k < entries.size(); ++k) {
                const std::string place = std::to_string(k / columns + 1) +
                                          (columns > 1 ? "," + std::to_string(k % columns + 1) : "");
                if (entries[k] != Formula::number(0))
                    section.lines.push_back(
                        Formula::equation(Formula::symbol(name + "_" + place), entries[k]));
            }
        }
        section.note = std::string(trimmed(section.note));
        sections_.push_back(std::move(section));
    }

    std::vector<FormulaSection> finish() && {
        if (std::vector<Formula> definitions = writer_.definitionsUsed(); !definitions.empty())
            sections_.push_back({{}, "where", std::move(definitions)});
        return std::move(sections_);
    }

    std::string stateVector() const { return "x = (" + joined(namesOf(model_.states)) + ")"; }

private:
    const Model& model_;
    Graph graph_;
    FormulaWriter writer_;
    std::vector<FormulaSection> sections_;
};

std::vector<FormulaSection> tooManyStatesNote() {
    return {
        {{}, "Symbols are shown for models of up to " + std::to_string(maxSymbolicStates) + " states.", {}}};
}

} // namespace

std::vector<FormulaSection> vectorFieldSections(const Model& model, bool controlAffine) {
    if (model.states.size() > maxSymbolicStates)
        return tooManyStatesNote();
    SymbolicSheet sheet(model);
    const std::vector<Expr> rates = readableRates(model, sheet.graph());
    const std::vector<std::size_t> actuators = actuatorsOf(model);
    if (!controlAffine || actuators.empty()) {
        sheet.addMatrix("f", "x′ = f, with " + sheet.stateVector() + ".", rates, 1);
        return std::move(sheet).finish();
    }
    std::vector<std::pair<Expr, Expr>> noInputs;
    for (const std::size_t input : actuators)
        noInputs.emplace_back(sheet.graph().input(input), Graph::zero);
    sheet.addMatrix("f",
                    "x′ = f(x) + g(x) u, with " + sheet.stateVector() + " and u = (" +
                        joined(namesAt(model.inputs, actuators)) + ").",
                    substitute(sheet.graph(), rates, noInputs), 1);
    sheet.addMatrix("g", {}, sheet.slopes(rates, Op::Input, actuators), actuators.size());
    return std::move(sheet).finish();
}

std::vector<FormulaSection> jacobianSections(const Model& model, const OperatingPoint& point) {
    if (model.states.size() > maxSymbolicStates)
        return tooManyStatesNote();
    SymbolicSheet sheet(model);
    const std::vector<Expr> rates = readableRates(model, sheet.graph());
    const std::vector<Expr> outputs = exprsOf(model.outputs, &NamedExpr::value);
    const std::vector<std::size_t> states = indexRange(0, model.states.size());
    const std::vector<std::size_t> actuators = actuatorsOf(model);
    std::vector<std::pair<Expr, Expr>> zeros;
    for (const auto& [kind, values] :
         {std::pair(Op::State, point.states), std::pair(Op::Input, point.inputs)})
        for (std::size_t i = 0; i < values.size(); ++i)
            if (values[i] == 0)
                zeros.emplace_back(sheet.graph().variable(kind, i), Graph::zero);
    const auto add = [&](const std::string& name, std::span<const Expr> roots, Op kind,
                         std::span<const std::size_t> variables) {
        sheet.addMatrix(name, name == "A" ? sheet.stateVector() + ". What is 0 at the point is put in." : "",
                        substitute(sheet.graph(), sheet.slopes(roots, kind, variables), zeros),
                        variables.size());
    };
    add("A", rates, Op::State, states);
    add("B", rates, Op::Input, actuators);
    add("C", outputs, Op::State, states);
    add("D", outputs, Op::Input, actuators);
    return std::move(sheet).finish();
}

} // namespace oscilla
