#include "ui/figure/motion/chart_column.h"

#include "core/base/text.h"
#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla::ui {
namespace {

/// An expression in a small graph of its own, whose states are the recording's columns.
class ColumnFormula {
public:
    ColumnFormula(const Recording& recording, const Model& model, const std::string& spec)
        : recording_(recording), model_(model) {
        const std::size_t equals = spec.find('=');
        const std::string name = plainName(trimmed(spec.substr(0, equals)));
        const bool isNamed = isName(name) && (equals == spec.npos || spec[equals + 1] != '=');
        for (const NamedCurve& curve : model.graph.curves())
            graph_.addCurve(curve);
        label_ = isNamed ? RichText::symbol(name) : RichText(spec);
        const Scope scope{[this](const std::string& wanted) { return find(wanted); },
                          [this] { return knownNames(); },
                          {},
                          model.vocabulary.get()};
        root_ = parseExpression(graph_, isNamed && equals != spec.npos ? spec.substr(equals + 1) : spec,
                                scope, {"--chart"});
        const auto definition = indexOf(model.definitions, spec);
        unit_ = definition ? model.definitions[*definition].unit : "";
    }

    ChartColumn description() const { return {label_, unit_.empty() ? unitOfSum() : unit_}; }

    std::vector<double> values(std::span<const double> parameters, TimeSpan span) const {
        std::vector<std::vector<double>> columns;
        for (const std::size_t column : used_)
            columns.push_back(recording_.values(column, span));
        Evaluator evaluator(graph_, std::span(&root_, 1), Engine::Tape);
        evaluator.setParameters(parameters);
        const std::vector<double> times = recording_.values(0, span);
        std::vector<double> results(times.size());
        std::vector<double> row(columns.size());
        for (std::size_t i = 0; i < times.size(); ++i) {
            for (std::size_t k = 0; k < row.size(); ++k)
                row[k] = columns[k][i];
            evaluator.evaluate(times[i], row, {}, {&results[i], 1});
        }
        return results;
    }

    RowReader rowReader(const Setup& setup, const std::string& name) const {
        const std::vector<Column> layout = Columns(model_).all;
        std::vector<std::size_t> places;
        for (const std::size_t column : used_) {
            const std::string& used = recording_.columns()[column].name;
            const auto place = indexOf(layout, used);
            if (!place)
                throw InputError({"--chart"}, inQuotes(used) + " can only be drawn against time");
            places.push_back(*place);
        }
        Evaluator evaluator(graph_, std::span(&root_, 1), Engine::Tape);
        evaluator.setParameters(setup.parameters);
        return {name, [evaluator, places,
                       values = std::vector<double>(places.size())](std::span<const double> row) mutable {
                    for (std::size_t k = 0; k < places.size(); ++k)
                        values[k] = row[places[k]];
                    double result = 0;
                    evaluator.evaluate(row[0], values, {}, {&result, 1});
                    return result;
                }};
    }

private:
    std::optional<Expr> find(const std::string& name) {
        if (const auto column = recording_.find(name)) {
            const auto place = std::ranges::find(used_, *column) - used_.begin();
            if (place == std::ssize(used_))
                used_.push_back(*column);
            return graph_.state(static_cast<std::size_t>(place));
        }
        if (const auto parameter = indexOf(model_.parameters, name))
            return graph_.parameter(*parameter);
        if (const auto definition = indexOf(model_.definitions, name))
            return imported(model_.definitions[*definition].value);
        if (indexOf(Columns(model_).all, name))
            throw InputError({"--chart"},
                             "of so large a model only some columns are kept for charts, and not " +
                                 inQuotes(name),
                             suggestName("", namesOf(recording_.columns())));
        return std::nullopt;
    }

    std::vector<std::string> knownNames() const {
        std::vector<std::string> names = namesOf(recording_.columns());
        std::ranges::copy(namesOf(model_.definitions), std::back_inserter(names));
        return names;
    }

    /// Builds an expression of the model's graph again in this one.
    Expr imported(Expr root) {
        const std::vector<Expr> nodes = model_.graph.reachableFrom({&root, 1});
        const Ranks rank(nodes);
        std::vector<Expr> copies;
        for (const Expr expr : nodes) {
            const Node& node = model_.graph[expr];
            const auto operand = [&](int k) {
                return k < operandCount(node.op) ? copies[rank(node.operands[k])] : Graph::zero;
            };
            switch (node.op) {
            case Op::Constant: copies.push_back(graph_.constant(node.value)); break;
            case Op::Time: copies.push_back(graph_.time()); break;
            case Op::Parameter: copies.push_back(graph_.parameter(node.index)); break;
            case Op::State: copies.push_back(find(model_.states[node.index].name).value()); break;
            case Op::Input: copies.push_back(find(inputName(model_, node.index)).value()); break;
            case Op::Rate:
                throw InputError({"--chart"}, "a chart can't work out the time derivative of an input",
                                 "List the quantity under [outputs].");
            default: copies.push_back(graph_.apply(node.op, operand(0), operand(1), operand(2)));
            }
        }
        return copies.back();
    }

    /// The unit of the columns, if they all have one and are only added and scaled by numbers.
    std::string unitOfSum() const {
        const auto isNumber = [this](Expr expr) { return graph_.constantValue(expr).has_value(); };
        std::optional<std::string> unit;
        for (const Expr expr : graph_.reachableFrom({&root_, 1})) {
            const Node& node = graph_[expr];
            if (node.op == Op::State) {
                const std::string& own = recording_.columns()[used_[node.index]].unit;
                if (std::exchange(unit, own).value_or(own) != own)
                    return {};
                continue;
            }
            const bool scales =
                (node.op == Op::Multiply && isNumber(node.operands[0])) ||
                ((node.op == Op::Multiply || node.op == Op::Divide) && isNumber(node.operands[1]));
            if (!scales &&
                std::ranges::count(std::array{Op::Constant, Op::Add, Op::Subtract, Op::Negate, Op::Abs},
                                   node.op) == 0)
                return {};
        }
        return unit.value_or("");
    }

    const Recording& recording_;
    const Model& model_;
    Graph graph_;
    Expr root_{};
    std::vector<std::size_t> used_; ///< The column of each state.
    RichText label_;
    std::string unit_;
};

} // namespace

ChartColumn describeColumn(const Frame& frame, const std::string& spec) {
    const Recording& recording = frame.lanes.front().recording;
    const Model& model = *frame.setup.model;
    if (const auto column = recording.find(spec))
        return {RichText::symbol(spec), recording.columns()[*column].unit};
    if (isName(spec) && !indexOf(model.definitions, spec) && !indexOf(Columns(model).all, spec))
        throw InputError({"--chart"}, "the model has no column " + inQuotes(spec),
                         suggestName(spec, namesOf(recording.columns())));
    return ColumnFormula(recording, model, spec).description();
}

std::vector<double> columnValues(const Recording& recording, const Setup& setup, const std::string& spec,
                                 TimeSpan span) {
    if (const auto column = recording.find(spec))
        return recording.values(*column, span);
    try {
        return ColumnFormula(recording, *setup.model, spec).values(setup.parameters, span);
    } catch (const InputError&) {
        return {}; // A pinned run may be of other equations.
    }
}

double openingValue(const Recording& recording, std::string_view column) {
    const auto index = recording.find(column);
    const std::vector<double> values =
        index ? recording.values(*index, {.to = -HUGE_VAL}) : std::vector<double>();
    return values.empty() ? NAN : values.front();
}

std::pair<ChartColumn, RowReader> rowReaderOf(const Frame& frame, const std::string& spec) {
    const std::vector<Column> layout = Columns(*frame.setup.model).all;
    if (const auto place = indexOf(layout, spec))
        return {{RichText::symbol(spec), layout[*place].unit},
                {spec, [place = *place](std::span<const double> row) { return row[place]; }}};
    const ChartColumn column = describeColumn(frame, spec);
    return {
        column,
        ColumnFormula(frame.lanes.front().recording, *frame.setup.model, spec).rowReader(frame.setup, spec)};
}

std::vector<std::string> columnChoices(const Frame& frame) {
    constexpr std::size_t mostDefinitions = 24;
    const Model& model = *frame.setup.model;
    std::vector<std::string> names = namesOf(frame.lanes.front().recording.columns());
    const std::size_t most = names.size() + mostDefinitions;
    for (const NamedExpr& definition : model.definitions)
        if (names.size() < most && !model.graph[definition.value].dependence.fixed() &&
            inputRatesUnder(model.graph, {&definition.value, 1}).empty() &&
            std::ranges::count(names, definition.name) == 0)
            names.push_back(definition.name);
    return names;
}

} // namespace oscilla::ui
