#include "ui/figure/motion/column_charts.h"

#include "core/base/text.h"
#include "ui/figure/motion/traces.h"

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

RichText traceName(const std::string& column, bool fromStart) {
    return fromStart ? "Δ" + RichText::symbol(column) : RichText::symbol(column);
}

std::string distinctUnits(const std::vector<std::string>& units) {
    std::vector<std::string> distinct;
    for (const std::string& unit : units)
        if (!unit.empty() && std::find(distinct.begin(), distinct.end(), unit) == distinct.end())
            distinct.push_back(unit);
    return joined(distinct);
}

Chart chartOfColumns(const Frame& frame, const std::vector<std::string>& names, bool fromStart = false) {
    std::vector<std::string> units;
    for (const std::string& name : names)
        units.push_back(unitOfColumn(frame, name));
    const bool sharesUnit = std::equal(units.begin() + 1, units.end(), units.begin());

    std::vector<Trace> traces;
    for (std::size_t i = 0; i < names.size(); ++i) {
        Trace trace{.y = names[i], .name = traceName(names[i], fromStart), .fromStart = fromStart};
        if (!sharesUnit && !units[i].empty())
            trace.name = trace.name + " (" + RichText::unit(units[i]) + ")";
        // A body's position and velocity would have one colour, and so would bodies a palette apart.
        trace.ink = inkOfColumn(*frame.setup.model, names[i], i);
        const auto isTaken = [&](const Trace& other) { return other.ink.index % 8 == trace.ink.index % 8; };
        for (int tries = 0; tries < 8 && std::any_of(traces.begin(), traces.end(), isTaken); ++tries)
            trace.ink.index = (trace.ink.index + 3) % 8;
        traces.push_back(std::move(trace));
    }
    Chart chart = historyChart(frame, traces);
    chart.y.label = names.size() == 1 ? traces.front().name : RichText();
    chart.y.unit = sharesUnit ? units.front() : "";
    if (!sharesUnit)
        chart.y.label = " (" + RichText::unit(distinctUnits(units)) + ")";
    chart.y.atLeast = earlyRange(frame, names);
    return chart;
}

Chart chartOfGroup(const Frame& frame, const ColumnGroup& group) {
    if (group.recorded.empty())
        return {.title = group.title, .notice = "This model has no " + QString(group.title).toLower() + "."};
    const std::vector<std::string> shown = legibleSample(group.recorded, frame.lanes.size());
    Chart chart = chartOfColumns(frame, shown, group.fromStart);
    chart.title = group.title;
    if (shown.size() > 1)
        chart.y.label = group.quantity + chart.y.label;
    if (shown.size() < group.count)
        chart.remark = QString("%1 of %2 shown").arg(shown.size()).arg(group.count);
    return chart;
}

ColumnGroup positionGroup(const Frame& frame) {
    const Model& model = *frame.setup.model;
    if (model.configuration.empty())
        return groupOfAll(frame, "States", "State", model.states);
    return {"Positions", "Position", model.configuration.size(), recordedStates(frame, model.configuration)};
}

} // namespace

Chart positionsChart(const Frame& frame) {
    return chartOfGroup(frame, positionGroup(frame));
}

Chart excursionsChart(const Frame& frame) {
    const ColumnGroup positions = positionGroup(frame);
    return chartOfGroup(frame,
                        {"Excursions", "Change since the start", positions.count, positions.recorded, true});
}

Chart velocitiesChart(const Frame& frame) {
    std::vector<std::size_t> states;
    for (const StatePair& pair : frame.setup.model->pairs)
        states.push_back(pair.velocity);
    return chartOfGroup(frame, {"Velocities", "Velocity", states.size(), recordedStates(frame, states)});
}

Chart statesChart(const Frame& frame) {
    return chartOfGroup(frame, groupOfAll(frame, "States", "State", frame.setup.model->states));
}

Chart outputsChart(const Frame& frame) {
    return chartOfGroup(frame, groupOfAll(frame, "Outputs", "Output", frame.setup.model->outputs));
}

Chart inputsChart(const Frame& frame) {
    return chartOfGroup(frame, groupOfAll(frame, "Inputs", "Input", frame.setup.model->inputs));
}

Chart seriesChart(const Frame& frame, const std::vector<std::string>& columns) {
    if (columns.empty())
        throw InputError({"--chart"}, "'series' needs the columns to show",
                         "Name them after colons, as in series:" + frame.setup.model->states.front().name +
                             ".");
    Chart chart = chartOfColumns(frame, columns);
    for (const std::string& column : columns)
        chart.title = chart.title + (chart.title.isEmpty() ? "" : ", ") + RichText::symbol(column);
    chart.title = chart.title + " against time";
    if (columns.size() > 1)
        chart.y.label = "Value" + chart.y.label;
    return chart;
}

} // namespace oscilla::ui
