#include "ui/figure/data/data_charts.h"

#include "core/linalg/matrix_parts.h"
#include "core/measured/heading.h"
#include "ui/charts/ticks.h"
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
    series.push_back({.name = curveName(picture.fit ? "Fit" : "Model"),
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

/// Both charts span the same time. A fit, or a model that lies wholly outside the data's range, widens that
/// range to be seen.
void fitAxes(DataChartPair& pair, bool isFit) {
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
        series.fitted = series.fitted || (!series.faint && (isFit || 2 * inside < std::ssize(series.y)));
    }
}

RichText withUnit(const RichText& number, const std::string& unit) {
    return unit.empty() ? number : number + "\u00a0" + RichText::unit(unit);
}

constexpr std::size_t mostNamed = 3;

RichText titleOfValues(std::span<const FittedValue> values, const FitProblem& problem) {
    RichText title = "Fit";
    for (std::size_t i = 0; i < std::min(values.size(), mostNamed); ++i)
        title = title + (i == 0 ? ": " : ", ") + fittedEquation(values[i], problem);
    return title;
}

/// "Fit: k = 12.0031 ± 0.0042 N/m, with m = 0.25 kg". Initial states and offsets are the first to give way.
RichText titleOfFit(const FitResult& result) {
    std::vector<FittedValue> named = result.values;
    const auto isIncidental = [&](const FittedValue& fitted) {
        return !fitted.ofModel || indexOf(result.fitted.setup.model->states, fitted.name);
    };
    if (named.size() > mostNamed && !std::ranges::all_of(named, isIncidental))
        std::erase_if(named, isIncidental);
    RichText title = titleOfValues(named, result.fitted);
    if (named.size() > mostNamed)
        return title + QString(" and %1 more").arg(named.size() - mostNamed);
    const std::vector<FittedValue> fixed = fixedValues(result);
    for (std::size_t i = 0; fixed.size() < mostNamed && i < fixed.size(); ++i)
        title = title + (i == 0 ? ", with " : " and ") + RichText::symbol(fixed[i].name) + "\u00a0=\u00a0" +
                withUnit(typesetNumber(fixed[i].value, 6), fixed[i].unit);
    return title;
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
    if (request.remarks) {
        *request.remarks = {posed.notes, settingsOfOverlay(problem, result.values)};
        if (anyFree)
            request.remarks->fitted = problem.setup;
        for (const auto& sentences : {posed.timingSentences(), posed.warnings, result.warnings})
            std::ranges::copy(sentences, std::back_inserter(request.remarks->notes));
    }
    const DataPicture picture{overlayOf(problem, request.progress),
                              anyFree ? std::optional(result) : std::nullopt};
    if (!picture.overlay.failure.empty())
        throw MathError(picture.overlay.failure);
    std::vector<Chart> charts;
    for (const DataChartPair& pair : dataCharts(picture))
        charts.insert(charts.end(), {pair.data, pair.residuals});
    // The title heads the columns of a CSV, which scripts rely on, so here the rest is left to the caption.
    if (anyFree)
        charts.front().title =
            result.values.size() <= mostNamed ? titleOfValues(result.values, problem) : "Data and fit";
    return charts;
}

} // namespace

RichText valueLabel(const std::string& name, const Setup& setup) {
    const std::size_t dot = name.find('.');
    const std::string stem = name.substr(0, dot);
    const auto input = indexOf(setup.model->inputs, stem);
    if (!input || dot == std::string::npos)
        return RichText::symbol(name) + (indexOf(setup.model->states, name) ? "(0)" : "");
    if (setup.inputs[*input].kind == SignalKind::Constant)
        return RichText::symbol(stem);
    return RichText::symbol(stem) + " " + toQString(name.substr(dot + 1)).replace('_', ' ');
}

std::vector<FittedValue> fixedValues(const FitResult& result) {
    const Setup& setup = result.fitted.setup;
    std::vector<FittedValue> fixed;
    for (std::size_t i = 0; i < setup.parameters.size(); ++i)
        if (const Parameter& parameter = setup.model->parameters[i];
            !parameter.structural && !indexOf(result.values, parameter.name))
            fixed.push_back({parameter.name, parameter.unit, setup.parameters[i], 0, true});
    std::ranges::stable_partition(fixed,
                                  [](const FittedValue& value) { return value.unit.starts_with("kg"); });
    return fixed;
}

RichText fittedLabel(const FittedValue& fitted, const FitProblem& problem) {
    if (fitted.ofModel)
        return valueLabel(fitted.name, problem.setup);
    return problem.matches.size() == 1 ? fitted.name.substr(0, fitted.name.find(':')) : fitted.name;
}

RichText fittedEquation(const FittedValue& fitted, const FitProblem& problem) {
    const auto [value, error] = valueAndErrorText(fitted);
    return fittedLabel(fitted, problem) + "\u00a0=\u00a0" + toQString(value).replace('-', QChar(0x2212)) +
           (std::isinf(fitted.error) ? withUnit({}, fitted.unit) + " (not determined)"
                                     : withUnit("\u00a0±\u00a0" + error, fitted.unit));
}

std::vector<DataChartPair> dataCharts(const DataPicture& picture) {
    std::vector<DataChartPair> pairs;
    for (std::size_t index = 0; index < picture.overlay.matches.size(); ++index) {
        const MatchOverlay& match = picture.overlay.matches[index];
        auto pair = std::ranges::find(pairs, unitOfMatch(match), [](const auto& p) { return p.data.y.unit; });
        if (pair == pairs.end())
            pair = pairs.insert(pair, emptyPair(match, picture.fit.has_value()));
        else if (pair->data.y.label != expressionLabel(match.curve.name))
            pair->data.y.label = pair->data.y.label + ", " + expressionLabel(match.curve.name);
        addMatch(*pair, picture, index);
    }
    for (DataChartPair& pair : pairs)
        fitAxes(pair, picture.fit.has_value());
    if (picture.fit && !pairs.empty())
        pairs.front().data.title = titleOfFit(*picture.fit);
    return pairs;
}

std::vector<ChartKind> dataChartKinds() {
    std::vector<Option> options = fitOptions();
    options.insert(options.begin(), {"data", "FILE", "The recording for the chart 'data'"});
    return {{"data", "A recording with the model over it, fitted if anything is --free, and the residuals",
             ChartKind::Needs::Setup, chartsOfRecording, options, true}};
}

} // namespace oscilla::ui
