#include "ui/figure/motion/phase_chart.h"

#include "ui/charts/ticks.h"
#include "ui/figure/analysis/phase_plane.h"
#include "ui/figure/motion/traces.h"

namespace oscilla::ui {

Chart phaseChart(const Frame& frame, const std::string& x, const std::string& y) {
    const Model& model = *frame.setup.model;
    const std::optional<Range> early = earlyRange(frame, {x, y});
    Chart chart{.title = "Phase portrait",
                .x = {.label = RichText::symbol(x), .unit = unitOfColumn(frame, x), .atLeast = early},
                .y = {.label = RichText::symbol(y), .unit = unitOfColumn(frame, y), .atLeast = early}};
    const Range window = timeWindow(frame);
    addTraces(chart, frame, {{.y = y, .x = x, .name = RichText::symbol(y), .ink = inkOfColumn(model, x, 0)}},
              {.span = {window.min - frame.setup.until / 2, window.max}});
    if (const double start = frame.lanes.front().recording.orbitStart();
        start > window.min && start < frame.time)
        chart.remark = "from " + RichText::symbol("t") + " = " + typesetNumber(start, 4) + " s";
    if (frame.lanes.size() == 1)
        chart.series.front().inLegend = false;
    for (std::size_t index = 0; index < frame.lanes.size(); ++index)
        if (const LaneFrame& lane = frame.lanes[index]; lane.failure)
            chart.remark = chart.remark + (chart.remark.isEmpty() ? "" : ", ") + lane.label + " stopped";
    addPhasePlane(chart, frame.setup, x, y);
    return chart;
}

} // namespace oscilla::ui
