#include "ui/figure/motion/start_charts.h"

#include "core/base/lists.h"
#include "core/simulation/starts/start_measures.h"
#include "ui/charts/ticks.h"
#include "ui/figure/motion/traces.h"

namespace oscilla::ui {
namespace {

/// One curve for each method, from the beginning, where the story is.
Chart chartOfMeasure(const Frame& frame, const RichText& title,
                     std::array<double, maxLanes> StartMeasures::*measure) {
    const std::vector<StartMeasures>& history = frame.starts->history;
    Chart chart{.title = title,
                .x = {.label = RichText::symbol("t"), .unit = "s", .range = Range{0, timeWindow(frame).max}}};
    for (std::size_t lane = 0; lane < frame.starts->states.size(); ++lane)
        chart.series.push_back(
            {.name = frame.lanes[lane].label,
             .x = listOf(history, &StartMeasures::time),
             .y = listOf(history, [&](const StartMeasures& at) { return (at.*measure)[lane]; }),
             .ink = Ink::lane(lane),
             .dash = lane,
             .inLegend = frame.starts->states.size() > 1,
             .headDot = true});
    return chart;
}

void addSlope(Chart& chart, const SeparationFit& fit) {
    const auto onLine = [&](double time) { return fit.separation * std::exp(fit.slope * (time - fit.from)); };
    const Ink ink{fit.isExponential ? Ink::Role::Danger : Ink::Role::Muted};
    const RichText slope = "slope " + typesetNumber(fit.slope, fit.isExponential ? 3 : 2) + " /s";
    chart.series.push_back({.name = slope,
                            .x = {fit.from, fit.to},
                            .y = {onLine(fit.from), onLine(fit.to)},
                            .ink = ink,
                            .dash = 1,
                            .inLegend = false,
                            .fitted = false});
    const double middle = (fit.from + fit.to) / 2;
    chart.marks.push_back({middle, onLine(middle), slope, ink});
    const RichText doubling = (fit.slope > 0 ? "doubles in " : "halves in ") +
                              typesetNumber(std::log(2) / std::abs(fit.slope), 2) + " s";
    if (fit.isExponential)
        chart.marks.push_back({fit.to, onLine(fit.to), doubling, ink});
    else
        chart.remark = "not clearly exponential";
}

} // namespace

Chart separationChart(const Frame& frame) {
    const auto twins = std::ranges::find(frame.setup.starts, StartGroup::Kind::Twins, &StartGroup::kind);
    if (!frame.starts || twins == frame.setup.starts.end() || twins->count < 2)
        return {.title = "Separation",
                .notice =
                    "This needs twins: starts a small distance apart. The + menu of a phase portrait adds "
                    "them, and so does --twins."};
    Chart chart = chartOfMeasure(frame, "Separation", &StartMeasures::separation);
    const double spread = std::abs(twins->spread);
    chart.y = {
        .label = "Distance between twins", .logarithmic = true, .atLeast = Range{spread / 3, 100 * spread}};
    if (!frame.starts->history.empty() && frame.starts->history.front().separation[0] == 0)
        chart.warning = "Some twins start at the very same state, to the last digit, and so never part.";
    if (const auto fit = fitSeparation(frame.starts->history, 0))
        addSlope(chart, *fit);
    return chart;
}

Chart areaChart(const Frame& frame) {
    if (frame.setup.model->states.size() != 2)
        return {.title = "Area", .notice = "An area is measured only in a model of two states."};
    if (!frame.starts || !frame.starts->find(StartGroup::Kind::Blob))
        return {.title = "Area",
                .notice =
                    "This needs a blob of starts. Hold Shift and drag in the phase portrait to draw one."};
    Chart chart = chartOfMeasure(frame, "Area of the blob", &StartMeasures::area);
    chart.y = {.label = "Area over the first", .logarithmic = true, .atLeast = Range{0.5, 2}};
    for (Series& series : chart.series) {
        const bool isLost = !series.y.empty() && std::isnan(series.y.back());
        for (; !series.y.empty() && std::isnan(series.y.back()); series.y.pop_back())
            series.x.pop_back();
        if (!series.y.empty())
            series.reading = isLost ? "stretched" : areaText(series.y.back());
    }
    return chart;
}

RichText areaText(double ratio) {
    return std::isnan(ratio)           ? "too stretched to measure"
           : ratio > 0.1 && ratio < 10 ? RichText("×" + QString::number(ratio, 'f', ratio < 0.995 ? 3 : 2))
                                       : "×" + typesetNumber(ratio, 3);
}

} // namespace oscilla::ui
