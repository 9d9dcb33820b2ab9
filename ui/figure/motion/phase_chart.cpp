#include "ui/figure/motion/phase_chart.h"

#include "ui/charts/ticks.h"
#include "ui/figure/analysis/phase_plane.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/figure/motion/judgement.h"
#include "ui/figure/motion/traces.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

/// Beyond two states an orbit crosses itself, and those of several methods are a tangle. So each shows only
/// its latest stretch, over the whole of one orbit in grey.
void keepLatestStretches(Chart& chart, const Frame& frame) {
    const std::size_t backdrop = referenceLane(frame).value_or(0);
    for (std::size_t i = 0, index = 0, count = chart.series.size(); i < count && index < frame.lanes.size();
         ++i) {
        if (!chart.series[i].inLegend)
            continue;
        const LaneFrame& lane = frame.lanes[index];
        Series& whole = chart.series[i];
        const TimeSpan latest{lane.time - frame.setup.until / 16, std::nextafter(lane.time, -HUGE_VAL)};
        const auto kept = std::min(std::ssize(lane.recording.values(0, latest)), std::ssize(whole.x));
        Series stretch = whole;
        stretch.name = stretch.name + " (latest)";
        stretch.x.erase(stretch.x.begin(), stretch.x.end() - kept);
        stretch.y.erase(stretch.y.begin(), stretch.y.end() - kept);
        stretch.faint = false;
        if (index++ == backdrop) {
            whole = {.name = whole.name,
                     .x = whole.x,
                     .y = whole.y,
                     .ink = {Ink::Role::Muted},
                     .faint = true,
                     .inLegend = false,
                     .fitted = whole.fitted};
        } else {
            whole.visibility = Visibility::TableOnly;
        }
        chart.series.push_back(std::move(stretch));
    }
}

} // namespace

Chart phaseChart(const Frame& frame, const std::string& x, const std::string& y) {
    const Model& model = *frame.setup.model;
    const std::optional<Range> early = earlyRange(frame, {x, y});
    const ChartColumn across = describeColumn(frame, x);
    const ChartColumn upright = describeColumn(frame, y);
    Chart chart{.title = "Phase portrait",
                .x = {.label = across.label, .unit = across.unit, .atLeast = early},
                .y = {.label = upright.label, .unit = upright.unit, .atLeast = early}};
    const Range window = timeWindow(frame);
    addTraces(chart, frame, {{.y = y, .x = x, .name = upright.label, .ink = inkOfColumn(model, x, 0)}},
              {.span = {window.min - frame.setup.until / 2, window.max}});
    if (const double start = frame.lanes.front().recording.orbitStart();
        start > window.min && start < frame.time)
        chart.remark = "from " + RichText::symbol("t") + " = " + typesetNumber(start, 4) + " s";
    if (frame.setup.lanes.size() > 1 && model.states.size() > 2)
        keepLatestStretches(chart, frame);
    if (frame.lanes.size() == 1)
        chart.series.front().inLegend = false;
    for (std::size_t index = 0; index < frame.lanes.size(); ++index)
        if (const LaneFrame& lane = frame.lanes[index]; lane.failure)
            chart.remark = chart.remark + (chart.remark.isEmpty() ? "" : ", ") + lane.label + " stopped";
    addPhasePlane(chart, frame.setup, x, y);
    return chart;
}

} // namespace oscilla::ui
