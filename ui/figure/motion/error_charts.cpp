#include "ui/figure/motion/error_charts.h"

#include "ui/charts/ticks.h"
#include "ui/figure/motion/traces.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

/// Just under the rounding of a double, so that an error of exactly zero still has a place.
constexpr double errorFloor = 1e-17;
/// How far an axis of errors follows a lane that runs away, while others go on.
constexpr double errorCeiling = 1e6;

// Colours that no early body has.
constexpr Ink kineticInk{Ink::Role::Lane, 1};
constexpr Ink potentialInk{Ink::Role::Lane, 0};
constexpr Ink workInk{Ink::Role::Lane, 7};

Chart chartWithoutEnergy(const char* title) {
    return {.title = title,
            .notice = "This model defines no energy. An [energy] table in its file gives it one."};
}

RichText relativeErrorText(double error) {
    if (error >= 1e-4 && error < 10)
        return typesetNumber(100 * error, error >= 0.1 ? 4 : 2) + " %";
    return typesetNumber(error, error < 1e99 ? 2 : 1);
}

double presentValue(const LaneFrame& lane, const char* column) {
    const auto index = lane.recording.find(column);
    const TimeSpan now{lane.time, std::nextafter(lane.time, -HUGE_VAL)};
    const std::vector<double> values = index ? lane.recording.values(*index, now) : std::vector<double>();
    return values.empty() ? NAN : values.back();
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
        if (series.inLegend && !series.legend.isEmpty())
            series.faint = false;
    chart.y = {.label = "Energy", .unit = "J", .atLeast = Range{0, top}};
    return chart;
}

Chart energyBarsChart(const Frame& frame) {
    if (!frame.setup.model->energy)
        return chartWithoutEnergy("Energy");
    const LaneFrame& lead = frame.lanes.front();
    // The axis holds all that the bars have lately reached, so it stands still while they swing.
    Range reach{0, 0};
    for (const char* column : {"kinetic", "potential", "energy", "work"})
        for (const double value : lead.recording.values(*lead.recording.find(column),
                                                        {lead.time - frame.setup.until / 3, lead.time}))
            if (std::isfinite(value))
                reach = {std::min(reach.min, value), std::max(reach.max, value)};
    return {.title = "Energy",
            .y = {.label = "Energy", .unit = "J", .atLeast = reach},
            .bars = {{"Kinetic", lead.ledger.kinetic, kineticInk},
                     {"Potential", lead.ledger.potential, potentialInk},
                     {"Work", lead.ledger.work, workInk}},
            .remark = frame.lanes.size() > 1 ? lead.label : ""};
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
