#include "ui/figure/motion/strip_chart.h"

#include "ui/figure/motion/judgement.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

/// With no true solution, the best method's curves stand in for it.
void addStandIn(Chart& chart, std::size_t strip) {
    for (std::size_t i = 0, count = chart.series.size(); i < count; ++i) {
        if (chart.series[i].strip != strip || !chart.series[i].inLegend || !chart.series[i].isShown())
            continue;
        Series copy = chart.series[i];
        copy.name = copy.name + " (reference)";
        copy.legend = copy.legend + ", for reference";
        copy.ink = {Ink::Role::Muted};
        copy.strip.reset();
        copy.isReference = copy.isCopy = true;
        copy.headDot = false;
        chart.series.push_back(std::move(copy));
    }
}

/// Colour tells the lanes apart, so dashes tell the traces.
void addKeyToTraces(Chart& chart, const std::vector<Trace>& traces) {
    if (std::ranges::count(traces, true, &Trace::isDrawn) < 2)
        return;
    for (std::size_t dash = 0; const Trace& trace : traces)
        if (trace.isDrawn)
            chart.series.push_back({.name = trace.name, .dash = dash++, .fitted = false});
}

} // namespace

Chart stripChart(const Frame& frame, const std::vector<Trace>& traces) {
    Chart chart = historyChart(frame, traces, {.inStrips = true});
    const std::optional<std::size_t> reference = referenceLane(frame);
    const std::vector<Judgement> judgements = judgeLanes(frame, traces.front().y, reference);
    const bool allGrow = std::ranges::all_of(judgements, &Judgement::grows);
    for (std::size_t index = 0; index < frame.lanes.size(); ++index) {
        if (frame.lanes[index].role == LaneRole::TrueSolution)
            continue;
        const Judgement& judgement = judgements[index];
        // The strips share their scale, so one that grows must leave its strip, or it would flatten the rest.
        for (Series& series : chart.series)
            if (series.strip == chart.strips.size() && ((judgement.grows && !allGrow) || !series.fitted)) {
                series.fitted = false;
                series.runsAway = true;
            }
        chart.strips.push_back(
            {frame.lanes[index].label, Ink::lane(index), judgement.verdict, judgement.detail});
    }
    if (reference && frame.lanes[*reference].role == LaneRole::Method)
        addStandIn(chart, stripOfLane(frame, *reference));
    addKeyToTraces(chart, traces);
    return chart;
}

} // namespace oscilla::ui
