#include "ui/figure/motion/column_charts.h"

#include "core/base/text.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/figure/motion/strip_chart.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

/// Which columns a chart is about.
struct ColumnGroup {
    const char* title;
    const char* quantity; ///< For the axis, when it carries several.
    std::size_t count;
    std::vector<std::string> recorded;
    bool fromStart = false;
    bool hasStrips = true;
};

/// The names that the recording keeps, in its order. Of a very large model those are few, so only they are
/// looked through.
template <class Belongs>
std::vector<std::string> recordedWhere(const Frame& frame, Belongs belongs) {
    std::vector<std::string> names;
    for (const Column& column : frame.lanes.front().recording.columns())
        if (belongs(column.name))
            names.push_back(column.name);
    return names;
}

std::vector<std::string> recordedStates(const Frame& frame, const std::vector<std::size_t>& states) {
    const Model& model = *frame.setup.model;
    return recordedWhere(frame, [&](const std::string& name) {
        return std::any_of(states.begin(), states.end(),
                           [&](std::size_t i) { return model.states[i].name == name; });
    });
}

template <class Named>
ColumnGroup groupOfAll(const Frame& frame, const char* title, const char* quantity,
                       const std::vector<Named>& items) {
    return {title, quantity, items.size(),
            recordedWhere(frame, [&](const std::string& name) { return indexOf(items, name).has_value(); })};
}

/// All the names if they can be told apart in one chart, or else a few from all along the list.
std::vector<std::string> legibleSample(const std::vector<std::string>& names, std::size_t laneCount) {
    if (names.size() <= (laneCount > 1 ? 3 : 6))
        return names;
    const std::size_t count = laneCount > 1 ? 2 : 4;
    std::vector<std::string> sample;
    for (std::size_t k = 0; k < count; ++k)
        sample.push_back(names[k * names.size() / count]);
    return sample;
}

/// What columns of this unit have in common, for an axis that carries several.
RichText quantityOfUnit(const std::string& unit) {
    static const std::map<std::string, const char*> quantities{
        {"m", "Distance"}, {"m/s", "Velocity"}, {"m/s^2", "Acceleration"}, {"rad", "Angle"},
        {"N", "Force"},    {"N m", "Torque"},   {"J", "Energy"},           {"W", "Power"}};
    const auto found = quantities.find(unit);
    return found == quantities.end() ? "Value" : found->second;
}

/// The traces of one y axis, which gives its label and unit.
class AxisTraces {
public:
    bool hasUnit(const std::string& unit) const { return std::ranges::count(units_, unit) > 0; }
    bool isEmpty() const { return units_.empty(); }

    void add(std::size_t trace, const std::string& unit) {
        traces_.push_back(trace);
        units_.push_back(unit);
    }

    /// Where the units differ, each trace's name takes its own. An empty `quantity` is named by the unit.
    Axis axisOf(std::vector<Trace>& traces, const RichText& quantity = {}) const {
        if (traces_.size() == 1)
            return {.label = traces[traces_[0]].name, .unit = units_[0]};
        if (std::ranges::count(units_, units_[0]) == std::ssize(units_))
            return {.label = quantity.isEmpty() ? quantityOfUnit(units_[0]) : quantity, .unit = units_[0]};
        std::vector<std::string> distinct;
        for (std::size_t k = 0; k < units_.size(); ++k) {
            if (units_[k].empty())
                continue;
            traces[traces_[k]].name = traces[traces_[k]].name + " (" + RichText::unit(units_[k]) + ")";
            if (std::ranges::count(distinct, units_[k]) == 0)
                distinct.push_back(units_[k]);
        }
        return {.label = (quantity.isEmpty() ? "Value" : quantity) + " (" + RichText::unit(joined(distinct)) +
                         ")"};
    }

private:
    std::vector<std::size_t> traces_;
    std::vector<std::string> units_;
};

/// A body's position and velocity would have one colour, and so would bodies a palette apart.
Ink freeInkFor(const Model& model, const std::string& column, const std::vector<Ink>& taken,
               std::size_t fallback) {
    Ink ink = inkOfColumn(model, column, fallback);
    const auto isTaken = [&](Ink other) {
        return other.role == ink.role && other.index % 8 == ink.index % 8;
    };
    for (int tries = 0; tries < 8 && std::ranges::any_of(taken, isTaken); ++tries)
        ink.index = (ink.index + 3) % 8;
    return ink;
}

/// What a chart draws. The `own` columns share the first axis, whatever their units; an `added` one joins
/// them if it has one of those, or if there are none yet.
struct ColumnChoice {
    ColumnSpecs own;
    ColumnSpecs added;
    ColumnSpecs undrawn;
    RichText quantity{};
    bool fromStart = false;
    bool inStrips = false;
};

Chart chartOfColumns(const Frame& frame, const ColumnChoice& choice) {
    std::vector<Trace> traces;
    std::vector<Ink> inks;
    AxisTraces left;
    AxisTraces right;
    ColumnSpecs onLeft;
    for (const ColumnSpecs* list : {&choice.own, &choice.added, &choice.undrawn})
        for (const std::string& spec : *list) {
            if (std::ranges::count(traces, spec, &Trace::y) > 0)
                continue;
            const auto [label, unit] = describeColumn(frame, spec);
            const Model& model = *frame.setup.model;
            const bool isAdded = list == &choice.added;
            inks.push_back(
                freeInkFor(model, spec, inks, inks.size() + (isAdded ? model.configuration.size() : 0)));
            const Trace trace{.y = spec,
                              .name = choice.fromStart ? "Δ" + label : label,
                              .ink = inks.back(),
                              .fromStart = choice.fromStart,
                              .onSecondAxis = isAdded && !left.isEmpty() && !left.hasUnit(unit),
                              .isDrawn = list != &choice.undrawn,
                              .isBackground = isAdded && !traces.empty() && indexOf(model.inputs, spec)};
            if (trace.isDrawn)
                (trace.onSecondAxis ? right : left).add(traces.size(), unit);
            if (trace.isDrawn && !trace.onSecondAxis)
                onLeft.push_back(spec);
            traces.push_back(trace);
        }
    const Axis y = left.axisOf(traces, choice.quantity);
    const std::optional<Axis> secondY = right.isEmpty() ? std::nullopt : std::optional(right.axisOf(traces));
    Chart chart =
        choice.inStrips ? stripChart(frame, traces) : historyChart(frame, traces, {.withStarts = true});
    chart.y = y;
    chart.y.atLeast = earlyRange(frame, onLeft);
    chart.secondY = secondY;
    return chart;
}

Chart chartOfGroup(const Frame& frame, const ColumnGroup& group, const ColumnSpecs& columns) {
    if (group.recorded.empty() && columns.empty())
        return {.title = group.title, .notice = "This model has no " + QString(group.title).toLower() + "."};
    const ColumnSpecs sample = legibleSample(group.recorded, frame.lanes.size());
    ColumnChoice choice{sample, columns, {}, group.quantity, group.fromStart};
    if (group.hasStrips && frame.setup.lanes.size() > 1) {
        choice.inStrips = true;
        choice.own = columns.empty() ? ColumnSpecs{sample.front()} : ColumnSpecs();
        choice.undrawn = sample;
    }
    Chart chart = chartOfColumns(frame, choice);
    chart.title = group.title;
    if (!choice.inStrips && sample.size() < group.count)
        chart.remark = QString("%1 of %2 shown").arg(sample.size()).arg(group.count);
    return chart;
}

ColumnGroup positionGroup(const Frame& frame) {
    const Model& model = *frame.setup.model;
    if (model.configuration.empty())
        return groupOfAll(frame, "States", "State", model.states);
    return {"Positions", "Position", model.configuration.size(), recordedStates(frame, model.configuration)};
}

} // namespace

Chart positionsChart(const Frame& frame, const ColumnSpecs& columns) {
    return chartOfGroup(frame, positionGroup(frame), columns);
}

Chart excursionsChart(const Frame& frame, const ColumnSpecs& columns) {
    const ColumnGroup positions = positionGroup(frame);
    return chartOfGroup(
        frame, {"Excursions", "Change since the start", positions.count, positions.recorded, true}, columns);
}

Chart velocitiesChart(const Frame& frame, const ColumnSpecs& columns) {
    std::vector<std::size_t> states;
    for (const StatePair& pair : frame.setup.model->pairs)
        states.push_back(pair.velocity);
    return chartOfGroup(frame, {"Velocities", "Velocity", states.size(), recordedStates(frame, states)},
                        columns);
}

Chart statesChart(const Frame& frame, const ColumnSpecs& columns) {
    return chartOfGroup(frame, groupOfAll(frame, "States", "State", frame.setup.model->states), columns);
}

Chart outputsChart(const Frame& frame, const ColumnSpecs& columns) {
    return chartOfGroup(frame, groupOfAll(frame, "Outputs", "Output", frame.setup.model->outputs), columns);
}

Chart inputsChart(const Frame& frame, const ColumnSpecs& columns) {
    ColumnGroup group = groupOfAll(frame, "Inputs", "Input", frame.setup.model->inputs);
    group.hasStrips = false;
    return chartOfGroup(frame, group, columns);
}

Chart seriesChart(const Frame& frame, const ColumnSpecs& columns) {
    if (columns.empty())
        throw InputError({"--chart"}, "'series' needs the columns to show",
                         "Name them after colons, as in series:" + frame.setup.model->states.front().name +
                             ".");
    Chart chart = chartOfColumns(
        frame, {.added = columns, .inStrips = frame.setup.lanes.size() > 1 && columns.size() > 1});
    for (const std::string& column : columns)
        chart.title = chart.title + (chart.title.isEmpty() ? "" : ", ") + describeColumn(frame, column).label;
    chart.title = chart.title + " against time";
    return chart;
}

void addColumns(Chart& chart, const Frame& frame, const ColumnSpecs& columns) {
    std::vector<Ink> inks;
    for (const Series& series : chart.series)
        inks.push_back(series.ink);
    std::vector<Trace> traces;
    AxisTraces right;
    for (const std::string& spec : columns) {
        const auto [label, unit] = describeColumn(frame, spec);
        inks.push_back(freeInkFor(*frame.setup.model, spec, inks, inks.size()));
        const bool onSecondAxis = chart.y.logarithmic || unit != chart.y.unit;
        if (onSecondAxis)
            right.add(traces.size(), unit);
        traces.push_back(
            {.y = spec, .name = label, .ink = inks.back(), .onSecondAxis = onSecondAxis, .leadOnly = true});
    }
    if (!right.isEmpty())
        chart.secondY = right.axisOf(traces);
    if (const std::optional<Range> window = chart.x.range; window && !traces.empty())
        addTraces(chart, frame, traces, {.span = {window->min, window->max}});
}

} // namespace oscilla::ui
