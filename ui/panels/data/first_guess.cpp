#include "ui/panels/data/first_guess.h"

#include "core/measured/heading.h"
#include "core/measured/series/time_column.h"
#include "ui/theme/rich_text.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

/// The least and the greatest of a sample of the values.
std::pair<double, double> extremesOf(const MeasuredColumn& column) {
    double least = INFINITY;
    double most = -INFINITY;
    for (std::size_t row = 0; row < column.values.size(); row += column.values.size() / 2000 + 1) {
        least = std::fmin(least, column.values[row]);
        most = std::fmax(most, column.values[row]);
    }
    return {least, most};
}

double rangeOfColumn(const MeasuredColumn& column) {
    const auto [least, most] = extremesOf(column);
    return most - least;
}

/// Neither a time, nor a count or a setting that stands before the time.
bool holdsSamples(const MeasuredTable& table, std::size_t column) {
    if (table.columns[column].numberCount < 2 || isTimeColumn(table.columns[column]))
        return false;
    const auto time = timeColumnFor(table, column);
    const bool timesNext = column + 1 < table.columns.size() && timeColumnFor(table, column + 1) == column;
    return !timesNext && (!time || *time < column || *time + 1 == table.columns.size());
}

/// The first column of values, or one that shares its unit and moves much more, as a phone's other axis may.
std::size_t liveliestColumn(const MeasuredTable& table, const Model& model) {
    std::optional<std::size_t> best;
    constexpr std::size_t mostCompared = 24;
    for (std::size_t i = 0; i < std::min(table.columns.size(), mostCompared); ++i) {
        const MeasuredColumn& column = table.columns[i];
        if (!holdsSamples(table, i) || indexOf(model.inputs, withoutUnit(column.heading)))
            continue;
        const MeasuredColumn& first = table.columns[best.value_or(i)];
        if (!best ||
            (column.unit == first.unit && rangeOfColumn(column) > 10 * rangeOfColumn(first) &&
             (!column.unit.empty() || column.heading == "y") && !indexOf(model.states, first.heading)))
            best = i;
    }
    return best.value_or(table.columns.size() - 1);
}

std::string expressionFor(const MeasuredColumn& column, const Model& model, std::size_t body) {
    const std::string name = withoutUnit(column.heading);
    if (indexOf(model.states, name) || indexOf(model.outputs, name) || indexOf(model.definitions, name))
        return name;
    if (model.pairs.empty())
        return model.states[body % model.states.size()].name;
    const StatePair pair = model.pairs[body % model.pairs.size()];
    const QString words = toQString(column.heading).toLower();
    const QString unit = toQString(column.unit);
    if (words.contains("accel") || unit.endsWith("/s^2") || unit.endsWith("/s²") || unit.endsWith("/s/s"))
        return "der(" + model.states[pair.velocity].name + ')';
    return model.states[words.contains("veloc") || unit.endsWith("/s") ? pair.velocity : pair.position].name;
}

} // namespace

MatchRequest guessMatch(const MeasuredTable& table, std::size_t column, const Model& model,
                        std::size_t body) {
    // A swing that never crosses zero was measured from somewhere else, as by a motion sensor on the floor.
    const auto [least, most] = extremesOf(table.columns[column]);
    return {.expression = expressionFor(table.columns[column], model, body),
            .column = std::to_string(column + 1),
            .freeOffset = !model.pairs.empty() && least * most > 0};
}

std::size_t nextValueColumn(const MeasuredTable& table, std::size_t column) {
    for (std::size_t step = 1; step < table.columns.size(); ++step)
        if (const std::size_t next = (column + step) % table.columns.size(); holdsSamples(table, next))
            return next;
    return column;
}

FitRequest guessRequest(const MeasuredTable& table, const Model& model) {
    FitRequest request{{guessMatch(table, liveliestColumn(table, model), model)}};
    // Masses are weighed and gravity is known; freeing them too would leave only ratios to be found.
    for (const Parameter& parameter : model.parameters)
        if (!parameter.structural && !parameter.unit.starts_with("kg") && parameter.name != "g")
            request.free.push_back(parameter.name);
    if (request.free.size() > 5)
        request.free.clear();
    if (model.states.size() <= 4)
        for (const State& state : model.states)
            request.free.push_back(state.name);
    return request;
}

} // namespace oscilla::ui
