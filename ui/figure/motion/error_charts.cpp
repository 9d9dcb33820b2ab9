#include "ui/figure/motion/error_charts.h"

#include "core/simulation/live/runaway.h"
#include "ui/charts/ticks.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/figure/motion/judgement.h"
#include "ui/figure/motion/traces.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

/// Just under the rounding of a double, so that an error of exactly zero still has a place.
constexpr double errorFloor = 1e-17;
/// How far an axis of errors follows a lane that runs away, while others go on.
constexpr double errorCeiling = 1e6;

// Colours that no lane has, and no early body.
constexpr Ink kineticInk{Ink::Role::Body, 4};
constexpr Ink potentialInk{Ink::Role::Body, 6};
constexpr Ink workInk{Ink::Role::Good};
constexpr Ink dissipationInk{Ink::Role::Body, 7};

Chart chartWithoutEnergy(const char* title) {
    return {.title = title,
            .notice = "This model defines no energy. An [energy] table in its file gives it one."};
}

double presentValue(const LaneFrame& lane, std::optional<std::size_t> column) {
    const TimeSpan now{lane.time, std::nextafter(lane.time, -HUGE_VAL)};
    const std::vector<double> values = column ? lane.recording.values(*column, now) : std::vector<double>();
    return values.empty() ? NAN : values.back();
}

double presentValue(const LaneFrame& lane, const char* column) {
    return presentValue(lane, lane.recording.find(column));
}

/// A bar of kinetic and potential energy, with a tick where the total would be without the method's error.
Bar totalBar(const LaneFrame& lane, const RichText& label, bool namesParts) {
    const LedgerReading& ledger = lane.ledger;
    Bar bar{label,
            ledger.energy,
            {Ink::Role::Text},
            {{namesParts ? "Kinetic" : "", ledger.kinetic, kineticInk},
             {namesParts ? "Potential" : "", ledger.potential, potentialInk}}};
    bar.expected =
        openingValue(lane.recording, "energy") - openingValue(lane.recording, "work") + ledger.work;
    return bar;
}

/// The first energy and all that were lately reached, so that the bars' scale stands still while they swing.
Range latelyReached(const LaneFrame& lane, double duration) {
    Range reach{0, std::max(0.0, openingValue(lane.recording, "energy"))};
    for (const char* column : {"kinetic", "potential", "energy"})
        for (const double value :
             lane.recording.values(*lane.recording.find(column), {lane.time - duration, lane.time}))
            if (std::isfinite(value))
                reach = {std::min(reach.min, value), std::max(reach.max, value)};
    return reach;
}

/// Input and dissipation, where there is any. They only add up, so they may run off the scale.
void addWorkBars(Chart& chart, const LaneFrame& lane) {
    const double dissipated = presentValue(lane, lane.recording.columns().size() - 1);
    double input = presentValue(lane, "work") + dissipated;
    if (std::abs(input) <= 1e-9 * std::abs(dissipated))
        input = 0;
    if (std::abs(input) + std::abs(dissipated) <= 1e-11 * std::abs(lane.ledger.energy))
        return;
    chart.bars.push_back({.label = "Input", .value = input, .ink = workInk, .fitted = false});
    chart.bars.push_back(
        {.label = "Dissipated", .value = dissipated, .ink = dissipationInk, .fitted = false});
}

Chart chartOfLanes(const Frame& frame, const char* column,
                   std::function<RichText(const LaneFrame&)> reading) {
    const auto orStopped = [&](const LaneFrame& lane) { return lane.failure ? "stopped" : reading(lane); };
    return historyChart(frame, {{.y = column, .ink = Ink::lane(0)}},
                        {.methodsOnly = true, .reading = orStopped});
}

/// The highest finite value of the curves that the axes are fitted to, or of those that have run away.
double peakOfCurves(const Chart& chart, bool fitted) {
    double peak = 0;
    for (const Series& series : chart.series)
        if (series.fitted == fitted)
            for (const double value : series.y)
                if (std::isfinite(value))
                    peak = std::max(peak, value);
    return peak;
}

Axis errorAxis(const RichText& label, const Chart& chart) {
    const double top = std::clamp(peakOfCurves(chart, false), 1.0, errorCeiling);
    return {.label = label, .logarithmic = true, .atLeast = Range{errorFloor, top}, .floor = errorFloor};
}

} // namespace

Chart energyErrorChart(const Frame& frame) {
    if (!frame.setup.model->energy)
        return chartWithoutEnergy("Energy error");
    Chart chart = chartOfLanes(frame, "energy_error",
                               [](const LaneFrame& lane) { return relativeErrorText(lane.ledger.error); });
    chart.title = "Energy error";
    chart.y = errorAxis("Relative error", chart);
    return chart;
}

Chart energyChart(const Frame& frame) {
    if (!frame.setup.model->energy)
        return chartWithoutEnergy("Energy");
    std::vector<Trace> traces{{.y = "energy", .name = "Total"}};
    if (frame.lanes.size() == 1)
        traces.insert(traces.end(), {{.y = "kinetic", .name = "Kinetic", .ink = kineticInk},
                                     {.y = "potential", .name = "Potential", .ink = potentialInk},
                                     {.y = "work", .name = "Work", .ink = workInk}});
    Chart chart = historyChart(frame, traces);
    chart.title = "Energy";
    // An energy that runs away gets room to be seen leaving. It does not swing back, so it need not fade.
    const double top = std::min(peakOfCurves(chart, false), 2 * peakOfCurves(chart, true));
    for (Series& series : chart.series)
        if (series.inLegend && series.runsAway)
            series.faint = false;
    chart.y = {.label = "Energy", .unit = "J", .atLeast = Range{0, top}};
    return chart;
}

Chart energyBarsChart(const Frame& frame) {
    if (!frame.setup.model->energy)
        return chartWithoutEnergy("Energy");
    const bool compares = frame.setup.lanes.size() > 1;
    const LaneFrame& lead = frame.lanes.front();
    const LaneFrame& measure = compares ? frame.lanes[referenceLane(frame).value_or(0)] : lead;
    const Visibility ofLead = compares ? Visibility::TableOnly : Visibility::Shown;
    Chart chart{
        .title = "Energy",
        .y = {.label = "Energy", .unit = "J"},
        .bars = {{.label = "Kinetic", .value = lead.ledger.kinetic, .ink = kineticInk, .visibility = ofLead},
                 {.label = "Potential",
                  .value = lead.ledger.potential,
                  .ink = potentialInk,
                  .visibility = ofLead},
                 {.label = "Work", .value = lead.ledger.work, .visibility = Visibility::TableOnly}},
        .barsLieLevel = true};
    if (!hasRunAway(measure, frame))
        chart.y.atLeast = latelyReached(measure, frame.setup.until / 3);
    for (std::size_t index = 0; index < frame.setup.lanes.size(); ++index) {
        const LaneFrame& lane = frame.lanes[index];
        Bar& bar = chart.bars.emplace_back(totalBar(lane, compares ? lane.label : "Total", compares));
        bar.labelInk = compares ? Ink::lane(index) : Ink();
        bar.fitted = !compares || lane.ledger.error < 1;
    }
    addWorkBars(chart, measure);
    return chart;
}

Chart stateErrorChart(const Frame& frame) {
    if (!frame.setup.trueSolution)
        return {.title = "State error",
                .notice = "Turn on the true solution to see how far each integrator is from it."};
    Chart chart = chartOfLanes(frame, "state_error", [](const LaneFrame& lane) {
        return typesetNumber(presentValue(lane, "state_error"), 2);
    });
    chart.title = "State error";
    chart.y = errorAxis("Distance from the true state", chart);
    return chart;
}

Chart stepSizeChart(const Frame& frame) {
    Chart chart = chartOfLanes(frame, "step_size", [](const LaneFrame& lane) {
        return typesetNumber(presentValue(lane, "step_size"), 2);
    });
    // No step has been taken at the first row.
    for (Series& series : chart.series) {
        std::replace(series.y.begin(), series.y.end(), 0.0, std::nan(""));
        series.fitted = true; // How the steps shrank tells why a lane stopped.
    }
    chart.title = "Step size";
    chart.y = {.label = "Step",
               .unit = "s",
               .logarithmic = true,
               .atLeast = Range{frame.setup.dt / 3, frame.setup.dt * 3}};
    return chart;
}

} // namespace oscilla::ui
