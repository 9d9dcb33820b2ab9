#include "core/measured/series/time_series.h"

#include "core/base/number_text.h"
#include "core/base/plural.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace oscilla {
namespace {

/// Below the end of a short run, beside a longer one, rows have neither time nor value, and are not counted.
void pairWithTimes(TimeSeries& series, const std::vector<double>& times, const std::vector<double>& values) {
    std::size_t lacking = 0;
    std::size_t empty = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const int missing = !std::isfinite(times[row]) + std::isnan(values[row]);
        if (missing == 2) {
            empty += !series.times.empty();
            continue;
        }
        lacking += std::exchange(empty, 0) + missing;
        if (missing == 0) {
            series.times.push_back(times[row]);
            series.values.push_back(values[row]);
        }
    }
    series.skippedRows += lacking;
    if (lacking > 0)
        series.notes.push_back(countedNoun(lacking, "row has", "rows have") + " no number in " +
                               (series.clock.column.empty() ? "" : inQuotes(series.clock.column) + " or ") +
                               inQuotes(series.name) +
                               (lacking == 1 ? ", and is skipped." : ", and are skipped."));
}

/// Where runs begin that follow one another: there the clock goes back to near where it began.
std::vector<std::ptrdiff_t> runStarts(const std::vector<double>& times) {
    std::vector<std::ptrdiff_t> starts{0};
    for (std::ptrdiff_t i = 1; i < std::ssize(times); ++i) {
        const double begin = times[starts.back()];
        if (times[i] < times[i - 1] && times[i] <= begin + 0.1 * (times[i - 1] - begin)) {
            if (i - starts.back() < 8 || std::ssize(times) - i < 8)
                return {0}; // Rows out of order, then, and no runs.
            starts.push_back(i);
        }
    }
    return starts;
}

void chooseRun(TimeSeries& series, std::size_t run) {
    std::vector<std::ptrdiff_t> starts = runStarts(series.times);
    series.runCount = starts.size();
    const std::string count = std::to_string(starts.size());
    if (run > starts.size())
        throw InputError({"‹run›"}, "there is no run " + std::to_string(run) + " among the " + count +
                                        " of " + inQuotes(series.name));
    if (run == 0 && starts.size() > 1)
        series.notes.push_back("Time starts anew, so the rows hold " + count +
                               " runs. The first is used (‹run› chooses another).");
    starts.push_back(std::ssize(series.times));
    run = std::max<std::size_t>(run, 1);
    for (std::vector<double>* list : {&series.times, &series.values}) {
        list->resize(starts[run]);
        list->erase(list->begin(), list->begin() + starts[run - 1]);
    }
}

void sortByTime(TimeSeries& series) {
    std::vector<std::size_t> order(series.times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return series.times[i]; });
    for (std::vector<double>* list : {&series.times, &series.values}) {
        const std::vector<double> unsorted = *list;
        for (std::size_t i = 0; i < order.size(); ++i)
            (*list)[i] = unsorted[order[i]];
    }
    series.notes.push_back("The rows were not in the order of " + inQuotes(series.clock.column) +
                           ", and are sorted (‹time› chooses another column).");
}

/// Stamps may be written more coarsely than the samples were taken, or be too large for a double to hold
/// finely.
void warnOfCoarseTimes(TimeSeries& series) {
    const std::vector<double>& times = series.times;
    std::size_t repeats = 0;
    for (std::size_t i = 1; i < times.size(); ++i)
        repeats += times[i] == times[i - 1] && series.values[i] != series.values[i - 1];
    const double step = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    const double rounding = std::nextafter(std::abs(times.back()), INFINITY) - std::abs(times.back());
    if (4 * repeats > times.size() || rounding > 0.02 * step)
        series.warnings.push_back(inQuotes(series.clock.column) + " is too coarse for samples about " +
                                  roundedText(step, 2) +
                                  " s apart. If they were taken evenly, give the rate in hertz (‹rate›).");
}

} // namespace

TimeSeries timeSeriesOf(const MeasuredTable& table, const SeriesRequest& request) {
    const std::size_t index = findColumn(table, request.column, {"‹match›"});
    const MeasuredColumn& column = table.columns[index];
    requireNumbers(table, column);
    if (column.numberCount < 2)
        throw InputError({table.fileName}, inQuotes(column.name) + " holds fewer than two numbers");
    const Clock clock = clockOf(table, index, request.clock);
    TimeSeries series{.name = column.name,
                      .unit = column.unit,
                      .clock = clock.source,
                      .skippedRows = table.skippedRows,
                      .notes = clock.notes,
                      .warnings = clock.warnings};
    if (column.name != request.column && !parseNumber(request.column) &&
        std::ranges::count(table.columns, column.heading, &MeasuredColumn::heading) > 1)
        series.notes.push_back("Several columns are headed " + inQuotes(column.heading) + "; " +
                               inQuotes(column.name) + " is used.");
    pairWithTimes(series, clock.seconds, column.values);
    if (series.times.size() < 2)
        throw InputError({table.fileName}, "fewer than two rows have numbers in both " +
                                               inQuotes(clock.source.column) + " and " +
                                               inQuotes(column.name));
    chooseRun(series, request.run);
    if (!std::ranges::is_sorted(series.times))
        sortByTime(series);
    if (series.times.front() == series.times.back())
        throw InputError({table.fileName}, inQuotes(clock.source.column) + " never changes, so it is no time",
                         "Choose the time (‹time›), or give the rate in hertz (‹rate›).");
    const double firstRow = clock.begin.value_or(clock.seconds.front());
    series.begin = request.run <= 1 ? std::fmin(firstRow, series.times.front()) : series.times.front();
    warnOfCoarseTimes(series);
    return series;
}

} // namespace oscilla
