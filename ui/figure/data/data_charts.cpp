#include "ui/figure/data/data_charts.h"

#include "core/linalg/matrix_parts.h"
#include "core/measured/heading.h"
#include "ui/figure/caption.h"
#include "ui/options/fit_options.h"

#include <algorithm>
#include <iterator>

namespace oscilla::ui {
namespace {

RichText expressionLabel(const std::string& expression) {
    const bool isName = expression.find_first_of(" +-*/^(),<>") == std::string::npos;
    return isName ? RichText::symbol(expression) : RichText(expression);
}

Series::Style styleOfSamples(const Samples& samples) {
    return samples.times.size() > 600 ? Series::Style::Points : Series::Style::Dots;
}

std::string unitOfMatch(const MatchOverlay& match) {
    return match.shown.unit.empty() ? match.curve.unit : match.shown.unit;
}

DataChartPair emptyPair(const MatchOverlay& match, bool isFit) {
    const Axis time{RichText::symbol("t"), "s"};
    const std::string unit = unitOfMatch(match);
    DataChartPair pair{{.id = "data", .title = isFit ? "Data and fit" : "Data and model", .x = time},
                       {.id = "residuals", .title = "Residuals", .x = time}};
    pair.data.y = {expressionLabel(match.curve.name), unit};
    pair.residuals.y = {isFit ? "data − fit" : "data − model", unit};
    pair.residuals.marks.push_back({.y = 0.0});
    return pair;
}

void addMatch(DataChartPair& pair, const DataPicture& picture, std::size_t index) {
    const auto& [shown, residuals, curve] = picture.overlay.matches[index];
    const bool alone = picture.overlay.matches.size() == 1;
    const Ink dataInk = Ink::body(index);
    const Ink curveInk = alone ? Ink::body(1) : Ink{Ink::Role::Text};
    const auto curveName = [&](const char* what) {
        return alone ? RichText(what) : RichText(what) + " " + expressionLabel(curve.name);
    };
    std::vector<Series>& series = pair.data.series;
    if (!picture.leftOut.empty() && !picture.leftOut[index].times.empty()) {
        const Samples& rest = picture.leftOut[index];
        series.push_back({.name = "Cropped",
                          .x = rest.times,
                          .y = rest.values,
                          .ink = {Ink::Role::Muted},
                          .style = styleOfSamples(rest),
                          .faint = true,
                          .inLegend = index == 0});
    }
    const Series samples{withoutUnit(shown.name), shown.times, shown.values, dataInk, styleOfSamples(shown)};
    // The axes follow the data alone, so that they hold still under the sliders.
    if (!picture.otherCurves.empty())
        series.push_back({.name = curveName("Sliders"),
                          .x = picture.otherCurves[index].times,
                          .y = picture.otherCurves[index].values,
                          .ink = {Ink::Role::Muted},
                          .faint = true,
                          .fitted = false});
    series.push_back({.name = curveName(picture.isFit ? "Fit" : "Model"),
                      .x = curve.times,
                      .y = curve.values,
                      .ink = curveInk,
                      .dash = index,
                      .fitted = false});

    series.push_back(samples);

    Series& scatter = pair.residuals.series.emplace_back(samples);
    scatter.y = residuals;
    scatter.x.resize(residuals.size());
    scatter.inLegend = false;
    // About zero, out to a round number, so that even a low chart has three ticks.
    if (const double largest = largestMagnitude(residuals); largest > 0) {
        const double decade = std::pow(10, std::floor(std::log10(largest)));
        const double round = decade * (largest <= 2 * decade ? 2 : largest <= 5 * decade ? 5 : 10);
        const double reach = std::max(round, pair.residuals.y.atLeast.value_or(Range{0, 0}).max);
        pair.residuals.y.atLeast = {-reach, reach};
    }
}

/// Both charts span the same time. A model that lies wholly outside the data's range widens it, to be seen.
void fitAxes(DataChartPair& pair) {
    Range time{INFINITY, -INFINITY};
    Range values{INFINITY, -INFINITY};
    for (const Series& series : pair.data.series)
        if (series.fitted) {
            time = {std::min(time.min, series.x.front()), std::max(time.max, series.x.back())};
            const auto [least, most] = std::ranges::minmax(series.y);
            values = {std::min(values.min, least), std::max(values.max, most)};
        }
    pair.data.x.range = pair.residuals.x.range = time;
    for (Series& series : pair.data.series) {
        const auto inside =
            std::ranges::count_if(series.y, [&](double y) { return y >= values.min && y <= values.max; });
        series.fitted = series.fitted || (!series.faint && 2 * inside < std::ssize(series.y));
    }
}

std::vector<Chart> chartsOfRecording(const ChartRequest& request) {
    if (!request.options.has("data"))
        throw InputError({"--data"}, "is needed for the chart 'data'", "Name the file of the recording.");
    const PosedFit posed = poseFitFromOptions(*request.options.text("data"), request.options, request.setup);
    FitProblem problem = posed.problem;
    const bool anyFree =
        !problem.free.empty() || std::ranges::any_of(problem.matches, [](const Match& match) {
            return match.freeOffset || match.freeScale;
        });
    const FitResult result = anyFree ? fitModel(problem, request.progress) : FitResult{problem};
    problem = result.fitted;
    RichText found;
    if (result.values.size() <= 3)
        for (const FittedValue& fitted : result.values)
            found = found + (found.isEmpty() ? ": " : ", ") + fittedEquation(fitted, problem);
    if (request.remarks) {
        *request.remarks = {posed.notes, settingsOfOverlay(problem, result.values)};
        if (anyFree)
            request.remarks->fitted = problem.setup;
        for (const auto& sentences : {posed.timingSentences(), posed.warnings, result.warnings})
            std::ranges::copy(sentences, std::back_inserter(request.remarks->notes));
    }
    const DataPicture picture{overlayOf(problem, request.progress), anyFree};
    if (!picture.overlay.failure.empty())
        throw MathError(picture.overlay.failure);
    std::vector<Chart> charts;
    for (const DataChartPair& pair : dataCharts(picture))
        charts.insert(charts.end(), {pair.data, pair.residuals});
    charts.front().title = found.isEmpty() ? charts.front().title : "Fit" + found;
    return charts;
}

} // namespace

RichText fittedLabel(const FittedValue& fitted, const FitProblem& problem) {
    if (fitted.ofModel)
        return RichText::symbol(fitted.name) +
               (indexOf(problem.setup.model->states, fitted.name) ? "(0)" : "");
    return problem.matches.size() == 1 ? fitted.name.substr(0, fitted.name.find(':')) : fitted.name;
}

RichText fittedEquation(const FittedValue& fitted, const FitProblem& problem) {
    const auto [value, error] = valueAndErrorText(fitted);
    const RichText unit = fitted.unit.empty() ? RichText() : "\u00a0" + RichText::unit(fitted.unit);
    return fittedLabel(fitted, problem) + "\u00a0=\u00a0" + toQString(value).replace('-', QChar(0x2212)) +
           (std::isinf(fitted.error) ? unit + " (not determined)" : RichText("\u00a0±\u00a0" + error) + unit);
}

std::vector<DataChartPair> dataCharts(const DataPicture& picture) {
    std::vector<DataChartPair> pairs;
    for (std::size_t index = 0; index < picture.overlay.matches.size(); ++index) {
        const MatchOverlay& match = picture.overlay.matches[index];
        auto pair = std::ranges::find(pairs, unitOfMatch(match), [](const auto& p) { return p.data.y.unit; });
        if (pair == pairs.end())
            pair = pairs.insert(pair, emptyPair(match, picture.isFit));
        else if (pair->data.y.label != expressionLabel(match.curve.name))
            pair->data.y.label = pair->data.y.label + ", " + expressionLabel(match.curve.name);
        addMatch(*pair, picture, index);
    }
    std::ranges::for_each(pairs, fitAxes);
    return pairs;
}

std::vector<ChartKind> dataChartKinds() {
    std::vector<Option> options = fitOptions();
    options.insert(options.begin(), {"data", "FILE", "The recording for the chart 'data'"});
    return {{"data", "A recording with the model over it, fitted if anything is --free, and the residuals",
             ChartKind::Needs::Setup, chartsOfRecording, options, true}};
}

} // namespace oscilla::ui
