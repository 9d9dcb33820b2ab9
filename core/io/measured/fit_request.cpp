#include "core/io/measured/fit_request.h"

#include "core/analysis/fit/predictor.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/io/measured/table_header.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

/// How many of `unit` make one `base`, for the units that lab programs offer: 100 for cm/s and m/s.
std::optional<double> unitsInOne(std::string_view unit, std::string_view base) {
    constexpr double degrees = 180 / std::numbers::pi;
    constexpr std::tuple<std::string_view, std::string_view, double> known[]{
        {"ms", "s", 1e3}, {"µs", "s", 1e6}, {"us", "s", 1e6}, {"ns", "s", 1e9},      {"min", "s", 1.0 / 60},
        {"cm", "m", 100}, {"mm", "m", 1e3}, {"µm", "m", 1e6}, {"°", "rad", degrees}, {"deg", "rad", degrees}};
    const auto numerator = [](std::string_view text) { return text.substr(0, text.find('/')); };
    for (const auto& [part, whole, count] : known)
        if (numerator(unit) == part && numerator(base) == whole && (unit == part) == (base == whole))
            return count;
    return std::nullopt;
}

void addNote(std::vector<std::string>& notes, const std::string& note) {
    if (std::ranges::find(notes, note) == notes.end())
        notes.push_back(note);
}

void keepRange(Samples& samples, std::ptrdiff_t first, std::ptrdiff_t end) {
    for (std::vector<double>* list : {&samples.times, &samples.values}) {
        list->resize(end);
        list->erase(list->begin(), list->begin() + first);
    }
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

void chooseRun(Samples& samples, std::size_t run, PosedFit& posed) {
    std::vector<std::ptrdiff_t> starts = runStarts(samples.times);
    const std::string count = std::to_string(starts.size());
    posed.runCount = std::max(posed.runCount, starts.size());
    if (run > starts.size())
        throw InputError({"‹run›"}, "there is no run " + std::to_string(run) + " among the " + count +
                                        " of " + inQuotes(samples.name));
    if (run == 0 && starts.size() > 1)
        addNote(posed.notes, "Time starts anew, so the rows hold " + count +
                                 " runs. The first is used (‹run› chooses another).");
    starts.push_back(std::ssize(samples.times));
    run = std::max<std::size_t>(run, 1);
    keepRange(samples, starts[run - 1], starts[run]);
}

void sortByTime(Samples& samples) {
    std::vector<std::size_t> order(samples.times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return samples.times[i]; });
    const Samples unsorted = samples;
    for (std::size_t i = 0; i < order.size(); ++i) {
        samples.times[i] = unsorted.times[order[i]];
        samples.values[i] = unsorted.values[order[i]];
    }
}

/// Runs side by side each have their own time. This is the nearest column left of `column` that is headed or
/// measured like `time`, if it gives the samples other times.
const MeasuredColumn* rivalTime(const MeasuredColumn& time, const MeasuredColumn& column) {
    for (const MeasuredColumn* other = &column; other > &time && --other > &time;) {
        if (other->heading != time.heading && (time.unit.empty() || other->unit != time.unit))
            continue;
        for (std::size_t row = 0; row < column.values.size(); ++row)
            if (!std::isnan(column.values[row]) && other->values[row] != time.values[row])
                return other;
        break;
    }
    return nullptr;
}

bool countsRows(const MeasuredColumn& column) {
    return std::ranges::none_of(column.values, [](double value) { return value - std::floor(value) > 0; });
}

/// The first column of numbers, unless that holds a count of frames and another is called a time.
const MeasuredColumn& defaultTime(const MeasuredTable& table, PosedFit& posed) {
    const auto first = std::ranges::find_if(table.columns, [&](const MeasuredColumn& column) {
        return column.numberCount > 1 || &column == &table.columns.back();
    });
    const auto named = std::ranges::find_if(table.columns, isTimeColumn);
    if (named == table.columns.end() || named == first)
        return *first;
    const auto [taken, other] = countsRows(*first) ? std::pair(named, first) : std::pair(first, named);
    addNote(posed.notes, inQuotes(taken->name) + " is taken as the time, and not " + inQuotes(other->name) +
                             " (‹time› chooses it).");
    return *taken;
}

Samples samplesOf(const MeasuredTable& table, const MatchRequest& match, std::size_t run, PosedFit& posed) {
    const MeasuredColumn& column = table.columns[findColumn(table, match.column, {"‹match›"})];
    const MeasuredColumn& time = match.time.empty()
                                     ? defaultTime(table, posed)
                                     : table.columns[findColumn(table, match.time, {"‹time›"})];
    for (const MeasuredColumn* used : {&time, &column})
        if (used->numberCount == 0 && !used->textExample.empty())
            throw InputError({table.fileName},
                             inQuotes(used->name) + " holds no numbers, but text such as " +
                                 inQuotes(used->textExample),
                             "Choose another column, or move the unit from its cells to its name.");
    if (&column == &time)
        throw InputError({"‹match›"}, inQuotes(column.name) + " is the column of time",
                         "Match another, or choose the time (‹time›).");
    if (column.name != match.column && !parseNumber(match.column) &&
        std::ranges::count(table.columns, column.heading, &MeasuredColumn::heading) > 1)
        addNote(posed.notes, "Several columns are headed " + inQuotes(column.heading) + "; " +
                                 inQuotes(column.name) + " is used.");
    if (const MeasuredColumn* rival = match.time.empty() ? rivalTime(time, column) : nullptr)
        addNote(posed.notes, inQuotes(time.name) + " is taken as the time, but " + inQuotes(rival->name) +
                                 " stands nearer to " + inQuotes(column.name) +
                                 " and differs (‹time› chooses it).");
    const auto perSecond = unitsInOne(time.unit, "s");
    if (perSecond)
        addNote(posed.notes, "Time is converted from " + time.unit + " to seconds.");

    Samples samples{column.name, column.unit};
    std::size_t halfRows = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const int missing = std::isnan(time.values[row]) + std::isnan(column.values[row]);
        halfRows += missing == 1;
        if (missing == 0) {
            samples.times.push_back(time.values[row] / perSecond.value_or(1));
            samples.values.push_back(column.values[row]);
        }
    }
    if (samples.times.size() < 2)
        throw InputError({table.fileName}, "fewer than two rows have numbers in both " + inQuotes(time.name) +
                                               " and " + inQuotes(column.name));
    if (halfRows > 0)
        addNote(posed.notes, std::to_string(halfRows) + (halfRows == 1 ? " row has" : " rows have") +
                                 " no number in " + inQuotes(time.name) + " or " + inQuotes(column.name) +
                                 (halfRows == 1 ? ", and is skipped." : ", and are skipped."));
    chooseRun(samples, run, posed);
    if (!std::ranges::is_sorted(samples.times)) {
        addNote(posed.notes, "The rows were not in the order of " + inQuotes(time.name) +
                                 ", and are sorted (‹time› chooses another column).");
        sortByTime(samples);
    }
    if (samples.times.front() == samples.times.back())
        throw InputError({table.fileName}, inQuotes(time.name) + " never changes, so it is no time",
                         "Choose the time (‹time›).");
    return samples;
}

std::shared_ptr<const Samples> croppedSamples(std::shared_ptr<const Samples> whole,
                                              const FitRequest& request) {
    const std::vector<double>& times = whole->times;
    const double from = std::max(request.from.value_or(-INFINITY), request.start.value_or(-INFINITY));
    const auto first = std::ranges::lower_bound(times, from);
    const auto end = std::ranges::upper_bound(times, request.to.value_or(INFINITY));
    if (end - first < 2 || *first == end[-1])
        throw InputError({request.from || request.to ? "‹crop›" : "‹start›"},
                         "leaves fewer than two samples of " + inQuotes(whole->name) + ", which runs from " +
                             roundedText(times.front(), 10) + " to " + roundedText(times.back(), 10) + " s");
    if (end - first == std::ssize(times))
        return whole;
    auto kept = std::make_shared<Samples>(*whole);
    keepRange(*kept, first - times.begin(), end - times.begin());
    return kept;
}

double defaultStart(const PosedFit& posed) {
    double first = INFINITY;
    double last = -INFINITY;
    double firstUncropped = INFINITY;
    for (std::size_t i = 0; i < posed.uncropped.size(); ++i) {
        first = std::min(first, posed.problem.matches[i].samples->times.front());
        last = std::max(last, posed.problem.matches[i].samples->times.back());
        firstUncropped = std::min(firstUncropped, posed.uncropped[i]->times.front());
    }
    return first == firstUncropped && first >= 0 && first <= 0.05 * last ? 0 : first;
}

} // namespace

PosedFit poseFit(const MeasuredTable& table, const FitRequest& request, const Setup& setup) {
    if (request.matches.empty())
        throw InputError({"‹match›"}, "is needed, to say what the data shows (‹match› x=2, for example)");
    PosedFit posed{{.setup = setup, .free = request.free}};
    for (const MatchRequest& match : request.matches) {
        const auto& whole = posed.uncropped.emplace_back(
            std::make_shared<const Samples>(samplesOf(table, match, request.run, posed)));
        const std::string modelUnit = unitOfExpression(*setup.model, match.expression);
        const auto conversion = match.scale ? std::nullopt : unitsInOne(whole->unit, modelUnit);
        if (conversion)
            addNote(posed.notes,
                    match.expression + " is converted from " + modelUnit + " to " + whole->unit + '.');
        if (match.scale == 0.0)
            throw InputError({"‹scale›"}, "can't be 0");
        posed.problem.matches.push_back({match.expression, croppedSamples(whole, request), match.offset,
                                         match.scale.value_or(conversion.value_or(1)), match.freeOffset,
                                         match.freeScale});
    }
    posed.problem.start = request.start.value_or(defaultStart(posed));
    if (!request.start && posed.problem.start != 0)
        addNote(posed.notes, "The model starts at " + roundedText(posed.problem.start, 13) +
                                 " s of the recording, where its initial state holds.");
    return posed;
}

} // namespace oscilla
