#include "core/measured/series/clock.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/measured/heading.h"
#include "core/measured/series/time_column.h"
#include "core/measured/units.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

struct TimeReadings {
    double first = NAN;
    double step = 0; ///< The median size of those that are not 0.
    bool whole = true;
};

TimeReadings readingsOf(const MeasuredColumn& time) {
    constexpr std::size_t mostSteps = 1001;
    TimeReadings readings;
    std::vector<double> steps;
    double before = NAN;
    for (const double value : time.values) {
        if (std::isnan(value))
            continue;
        if (std::isnan(before))
            readings.first = value;
        else if (value != before && steps.size() < mostSteps)
            steps.push_back(std::abs(value - before));
        before = value;
        readings.whole = readings.whole && value == std::floor(value);
    }
    std::ranges::sort(steps);
    readings.step = steps.empty() ? 0 : steps[steps.size() / 2];
    return readings;
}

/// Stamps since 1970 show their unit by their size: the years 1995 to 2100 span less than a power of ten.
std::optional<std::string> unitOfStamps(const TimeReadings& readings) {
    constexpr double longestStep = 60; // Nanoseconds since a phone was started can look like milliseconds.
    for (const std::string unit : {"s", "ms", "µs", "ns"})
        if (const double count = *unitsInOne(unit, "s"); readings.first > 0.8e9 * count &&
                                                         readings.first < 4.1e9 * count &&
                                                         (readings.step <= longestStep * count))
            return unit;
    return std::nullopt;
}

Clock dividedClock(const MeasuredColumn& time, double perSecond, const std::string& unit) {
    Clock clock{{time.name, unit}, time.values};
    for (double& value : clock.seconds)
        value /= perSecond;
    return clock;
}

/// A time of day starts anew at midnight, and one without its hours does so each hour.
Clock clockOfCells(const MeasuredColumn& time, const std::string& unit) {
    const bool twoFields = time.notation == MeasuredColumn::Notation::MinutesAndSeconds;
    const bool hours = twoFields && (unitsInOne(unit, "h") == 1 || foldedText(unit).ends_with("h:mm"));
    const double cycle = twoFields && !hours ? 3600 : 86400;
    Clock clock = dividedClock(time, hours ? 1.0 / 60 : 1, hours ? "h:mm" : twoFields ? "m:ss" : "h:mm:ss");
    double before = NAN;
    double passed = 0;
    for (double& value : clock.seconds)
        if (!std::isnan(value)) {
            passed += before < cycle && before - value > 0.95 * cycle ? cycle : 0;
            before = value;
            value += passed;
        }
    return clock;
}

Clock clockWithoutUnit(const MeasuredTable& table, const MeasuredColumn& time, const TimeReadings& readings) {
    const std::string name = inQuotes(time.name);
    if (readings.whole && namesCount(time.heading))
        throw InputError({table.fileName}, name + " counts samples, and no column gives their time",
                         "Give the rate in hertz (‹rate›), or the unit of time (‹time-unit›).");
    if (readings.whole && readings.step >= 1e5)
        throw InputError({table.fileName},
                         name + " has no unit, and steps of " + roundedText(readings.step) +
                             " are hardly seconds",
                         "Give the unit of time (‹time-unit› ns, for example).");
    Clock clock = dividedClock(time, 1, "s");
    clock.source.assumed = true;
    const bool likeDays = readings.first > 36526 && readings.first < 73051 && readings.step < 1e-4;
    if (readings.whole && (readings.step > 1 || !namesTime(time.heading)))
        clock.warnings.push_back(name + " has no unit and holds whole numbers, " +
                                 roundedText(readings.step) +
                                 " apart. They are taken as seconds; if they are not, give the unit of time "
                                 "(‹time-unit›) or the rate in hertz (‹rate›).");
    else if (likeDays)
        clock.warnings.push_back(
            name + " has no unit and is taken as seconds, but looks like a spreadsheet's dates. "
                   "If so, give days as the unit of time (‹time-unit› d).");
    return clock;
}

Clock clockOfColumn(const MeasuredTable& table, const MeasuredColumn& time, const std::string& givenUnit) {
    requireNumbers(table, time);
    const std::string unit = givenUnit.empty() ? time.unit : givenUnit;
    if (time.notation != MeasuredColumn::Notation::Number)
        return clockOfCells(time, unit);
    if (const auto perSecond = unitsInOne(unit, "s")) {
        Clock clock = dividedClock(time, *perSecond, unit);
        if (perSecond != 1)
            clock.notes.push_back("Time is converted from " + unit + " to seconds.");
        return clock;
    }
    const TimeReadings readings = readingsOf(time);
    if (const auto stampUnit = unitOfStamps(readings)) {
        Clock clock = dividedClock(time, *unitsInOne(*stampUnit, "s"), *stampUnit);
        clock.notes.push_back("By its size, " + inQuotes(time.name) + " counts " + *stampUnit +
                              " since 1970 (‹time-unit› says otherwise).");
        return clock;
    }
    if (!unit.empty())
        throw InputError(
            {table.fileName},
            "the unit " + inQuotes(unit) + " of " + inQuotes(time.name) + " is not understood as one of time",
            "Give the unit of time (‹time-unit› ms, for example), or the rate in hertz (‹rate›).");
    return clockWithoutUnit(table, time, readings);
}

/// A damaged row was a sample too, so it keeps its place.
Clock clockOfRows(const MeasuredTable& table, double rate) {
    Clock clock{{"", "rows"}};
    auto lost = table.lostSamples.begin();
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        lost = std::upper_bound(lost, table.lostSamples.end(), row);
        clock.seconds.push_back(static_cast<double>(row + (lost - table.lostSamples.begin())) / rate);
    }
    clock.begin = 0;
    if (!table.lostSamples.empty() && table.lostSamples.front() < table.rowCount())
        clock.notes.emplace_back(
            "A skipped row takes one sample's time, unless it is a remark that starts with #.");
    return clock;
}

Clock clockAtRate(const MeasuredTable& table, std::optional<std::size_t> time, const ClockRequest& request) {
    if (!request.unit.empty())
        throw InputError({"‹rate›"}, "can't be given together with a unit of time (‹time-unit›)");
    if (!(*request.rate > 1e-100 && *request.rate < 1e100))
        throw InputError({"‹rate›"}, "must be above 0");
    if (!time)
        return clockOfRows(table, *request.rate);
    const MeasuredColumn& counts = table.columns[*time];
    const bool counted = !request.column.empty() || namesCount(counts.heading) || namesCount(counts.unit);
    if (counted && counts.numberCount > 0 && counts.notation == MeasuredColumn::Notation::Number &&
        readingsOf(counts).whole)
        return dividedClock(counts, *request.rate, "samples");
    if (!request.column.empty())
        throw InputError({"‹rate›"}, "is for a count of samples, and " + inQuotes(counts.name) + " is none",
                         "Leave out either the rate or the column of time (‹time›).");
    Clock clock = clockOfRows(table, *request.rate);
    clock.notes.push_back("The rate is given, so " + inQuotes(counts.name) + " is not used as the time.");
    return clock;
}

/// How far a clock strays from even steps, at most and in steps. Infinity if it has gaps, or does not rise.
double unevennessOf(std::span<const double> times) {
    const double step = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    double largest = step > 0 ? 0 : HUGE_VAL;
    for (std::size_t i = 1; i < times.size() && std::isfinite(largest); ++i)
        largest = std::isnan(times[i]) ? HUGE_VAL
                                       : std::max(largest, std::abs((times[i] - times[i - 1]) / step - 1));
    return largest;
}

/// A computer stamps samples as they arrive, and a logger as it takes them.
void warnOfASteadierClock(Clock& clock, const MeasuredTable& table, std::size_t time) {
    if (const double own = clock.seconds.size() > 2 ? unevennessOf(clock.seconds) : 0;
        own < 0.25 || std::isinf(own))
        return;
    for (const MeasuredColumn& other : table.columns)
        if (&other != &table.columns[time] && (isTimeColumn(other) || unitsInOne(other.heading, "s")) &&
            unevennessOf(other.values) < 0.02)
            return clock.warnings.push_back(
                inQuotes(clock.source.column) +
                " is taken as the time, but its steps are uneven and those of " + inQuotes(other.name) +
                " are even. If that is the clock of the samples, choose it (‹time›).");
}

[[noreturn]] void refuseAsTimeless(const MeasuredTable& table, const MeasuredColumn& values) {
    for (const MeasuredColumn& column : table.columns)
        if (namesTime(column.heading) ||
            (&column == table.columns.data() && column.textExample.find(':') != std::string::npos))
            requireNumbers(table, column);
    throw InputError(
        {table.fileName},
        table.columns.size() == 1 ? "has one column, and so no time"
                                  : "no column rises as the time of " + inQuotes(values.name) + " would",
        table.columns.size() == 1 ? "Give the rate in hertz (‹rate›)."
                                  : "If the rows are out of order, name the column of time (‹time›); if "
                                    "there is none, give the rate in hertz (‹rate›).");
}

} // namespace

void requireNumbers(const MeasuredTable& table, const MeasuredColumn& column) {
    if (column.numberCount == 0 && !column.textExample.empty())
        throw InputError({table.fileName},
                         inQuotes(column.name) + " holds no numbers, but text such as " +
                             inQuotes(column.textExample),
                         "Choose another column, or move the unit from its cells to its name.");
}

Clock clockOf(const MeasuredTable& table, std::size_t column, const ClockRequest& request) {
    if (!request.unit.empty() && !unitsInOne(request.unit, "s"))
        throw InputError({"‹time-unit›"}, inQuotes(request.unit) + " is no unit of time",
                         "Some are s, ms, us, ns, min, h, d and '0.1 ms'.");
    const MeasuredColumn& values = table.columns[column];
    const auto time = request.column.empty() ? timeColumnFor(table, column)
                                             : std::optional(findColumn(table, request.column, {"‹time›"}));
    if (time == column ||
        (request.column.empty() && !request.rate && isTimeColumn(values) && !(time && *time < column)))
        throw InputError({"‹match›"}, inQuotes(values.name) + " is the column of time",
                         "Match another, or choose the time (‹time›).");
    if (request.rate)
        return clockAtRate(table, time, request);
    if (!time)
        refuseAsTimeless(table, values);

    Clock clock = clockOfColumn(table, table.columns[*time], request.unit);
    if (request.column.empty())
        warnOfASteadierClock(clock, table, *time);
    const MeasuredColumn& first = table.columns.front();
    if (request.column.empty() && *time > 0 && column > 0 && first.numberCount > 1)
        clock.notes.insert(clock.notes.begin(), inQuotes(clock.source.column) +
                                                    " is taken as the time, and not " + inQuotes(first.name) +
                                                    " (‹time› chooses it).");
    return clock;
}

} // namespace oscilla
