#include "core/io/fit_request.h"

#include "core/analysis/fit/predictor.h"
#include "core/base/number_text.h"
#include "core/base/plural.h"
#include "core/base/text.h"
#include "core/measured/file_samples.h"
#include "core/measured/heading.h"
#include "core/measured/series/time_series.h"
#include "core/measured/units.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

void addSentences(std::vector<std::string>& list, const std::vector<std::string>& sentences) {
    for (const std::string& sentence : sentences)
        if (std::ranges::find(list, sentence) == list.end())
            list.push_back(sentence);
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
                             roundedText(times.front(), 13) + " to " + roundedText(times.back(), 13) + " s");
    if (end - first == std::ssize(times))
        return whole;
    const auto values = whole->values.begin() + (first - times.begin());
    Samples kept{whole->name, whole->unit};
    kept.times.assign(first, end);
    kept.values.assign(values, values + (end - first));
    return std::make_shared<const Samples>(std::move(kept));
}

/// Why the column's numbers can't be held against the model's as they are; empty where they can.
std::string unitMismatch(const Match& match, const std::string& modelUnit) {
    const std::string& unit = match.samples->unit;
    const std::string subject = "The unit " + inQuotes(unit) + " of " + inQuotes(match.samples->name);
    if (unit.empty() || unit == modelUnit || (modelUnit.empty() && isCoherentUnit(unit)))
        return {};
    if (!isUnit(unit))
        return subject + " is not understood";
    if (modelUnit.empty())
        return subject + " can't be converted, since the model gives no unit for " + match.expression;
    return subject + " can't be converted to " + modelUnit;
}

/// Sets the scale to what turns the model's unit into the column's.
void convertUnit(Match& match, const Model& model, PosedFit& posed) {
    const Samples& samples = *match.samples;
    const std::string modelUnit = unitOfExpression(model, match.expression);
    if (const auto conversion = unitsInOne(samples.unit, modelUnit)) {
        match.scale = *conversion;
        if (conversion != 1)
            addSentences(posed.notes, {match.expression + " is converted from " + modelUnit + " to " +
                                       samples.unit + '.'});
    } else if (const std::string mismatch = unitMismatch(match, modelUnit);
               !mismatch.empty() && !match.freeScale) {
        match.unconverted = true;
        addSentences(posed.warnings,
                     {mismatch + ". Its numbers are fitted as they stand, so the motion and all that depends "
                                 "on its size are in that unit. To convert them, give the scale (‹scale›)."});
    } else if (const auto doubtful = unitsInOne(doubtfulUnitIn(samples.name), modelUnit);
               samples.unit.empty() && doubtful.value_or(1) != 1 && !match.freeScale) {
        addSentences(posed.warnings, {"The ending of " + inQuotes(samples.name) +
                                      " is not taken for a unit. If it is one, "
                                      "give " +
                                      roundedText(*doubtful, 7) + " as the scale (‹scale›)."});
    }
}

Timing timingOf(const TimeSeries& series, const std::vector<double>& times) {
    const double step = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    const auto odd = std::ranges::adjacent_find(
        times, [&](double a, double b) { return std::abs(b - a - step) > 0.1 * step; });
    return {series.clock, times.front(), times.back(), 1 / step, odd == times.end(), series.skippedRows};
}

double defaultStart(const PosedFit& posed, double begin) {
    double first = INFINITY;
    double last = -INFINITY;
    double firstUncropped = INFINITY;
    for (std::size_t i = 0; i < posed.uncropped.size(); ++i) {
        first = std::min(first, posed.timings[i].from);
        last = std::max(last, posed.timings[i].to);
        firstUncropped = std::min(firstUncropped, posed.uncropped[i]->times.front());
    }
    for (const double origin : {0.0, begin})
        if (first == firstUncropped && first >= origin && first - origin <= 0.05 * (last - origin))
            return origin;
    return first;
}

/// A force that was recorded in the same file keeps its place on that file's clock, wherever the model
/// starts.
void alignRecordings(PosedFit& posed, const std::string& fileName) {
    Setup& setup = posed.problem.setup;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
        Signal& signal = setup.inputs[i];
        if (signal.kind != SignalKind::Recording || signal.delay != 0)
            continue;
        std::error_code ignored;
        if (std::filesystem::equivalent(signal.source.at("file"), fileName, ignored))
            signal.delay = signal.samples->begin - posed.problem.start;
        else if (posed.problem.start != signal.samples->begin)
            posed.warnings.push_back("The recording of " + setup.model->inputs[i].name +
                                     " is from another file, and begins when the model starts. If both files "
                                     "have one clock, give it delay=" +
                                     roundedText(signal.samples->begin - posed.problem.start, 13) + ".");
    }
}

std::string timingSentence(const Timing& timing) {
    const ClockSource& clock = timing.clock;
    const std::string source = clock.column.empty() ? "the count of rows"
                               : clock.assumed      ? inQuotes(clock.column) + ", taken as seconds"
                                                    : inQuotes(clock.column) + ", in " + clock.unit;
    const double length = timing.to - timing.from;
    const std::string span =
        std::abs(timing.from) > 100 * length
            ? "for " + roundedText(length, 5) + " s from " + roundedText(timing.from, 13) + " s"
            : "from " + roundedText(timing.from, 6) + " to " + roundedText(timing.to, 6) + " s";
    const std::size_t skipped = timing.skippedRows;
    return "Time is " + source + ": " + roundedText(timing.rate) + " samples a second" +
           (timing.even ? ", " : " on average, ") + span +
           (skipped == 0 ? "." : "; " + countedNoun(skipped, "row", "rows") + " skipped.");
}

} // namespace

std::vector<std::string> PosedFit::timingSentences() const {
    std::vector<std::string> sentences;
    for (const Timing& timing : timings)
        addSentences(sentences, {timingSentence(timing)});
    return sentences;
}

PosedFit poseFit(const MeasuredTable& table, const FitRequest& request, const Setup& setup) {
    if (request.matches.empty())
        throw InputError({"‹match›"}, "is needed, to say what the data shows",
                         "Name what a column shows (‹match› x=2, for example).");
    PosedFit posed{.problem = {.setup = setup, .free = request.free}, .notes = table.notes};
    double begin = INFINITY;
    for (const MatchRequest& asked : request.matches) {
        if (asked.scale == 0.0)
            throw InputError({"‹scale›"}, "can't be 0");
        const ClockRequest clock{asked.time, request.timeUnit, request.rate};
        TimeSeries series = timeSeriesOf(table, {asked.column, clock, request.run});
        addSentences(posed.notes, series.notes);
        addSentences(posed.warnings, series.warnings);
        begin = std::min(begin, series.begin);
        posed.runCount = std::max(posed.runCount, series.runCount);
        Samples samples{series.name, series.unit, std::move(series.times), std::move(series.values)};
        const auto& whole = posed.uncropped.emplace_back(std::make_shared<const Samples>(std::move(samples)));
        Match match{asked.expression, croppedSamples(whole, request),
                    asked.offset,     asked.scale.value_or(1),
                    asked.freeOffset, asked.freeScale};
        if (!asked.scale)
            convertUnit(match, *setup.model, posed);
        posed.timings.push_back(timingOf(series, match.samples->times));
        posed.problem.matches.push_back(std::move(match));
    }
    posed.problem.start = request.start.value_or(defaultStart(posed, begin));
    if (!request.start && posed.problem.start != 0)
        posed.notes.push_back("The model starts at " + roundedText(posed.problem.start, 13) +
                              " s of the recording, where its initial state holds.");
    alignRecordings(posed, table.fileName);
    return posed;
}

} // namespace oscilla
