#include "ui/figure/phase/phase_chart.h"

#include "core/analysis/control/angles.h"
#include "core/analysis/linear/phase/phase_field.h"
#include "core/base/text.h"
#include "core/simulation/starts/starts_frame.h"
#include "ui/charts/ticks.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/figure/motion/judgement.h"
#include "ui/figure/motion/traces.h"
#include "ui/figure/phase/space_chart.h"
#include "ui/figure/phase/start_series.h"

#include <algorithm>
#include <numbers>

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

/// Holds the series, the points where the starts begin, and a margin, in coarse steps so that it seldom
/// changes as an orbit grows.
Range roundRangeOver(const Chart& chart, std::vector<double> Series::*values, const Frame& frame,
                     std::size_t state) {
    Range range{INFINITY, -INFINITY};
    const auto include = [&](double value) {
        if (std::abs(value) < 1e100)
            range = {std::min(range.min, value), std::max(range.max, value)};
    };
    for (const Series& series : chart.series)
        if (series.fitted)
            std::ranges::for_each(series.*values, include);
    for (std::size_t start = 1; frame.starts && start < frame.starts->list->size(); ++start)
        include(frame.starts->list->state(start)[state]);
    if (range.min > range.max)
        return {-1, 1};
    const double size = std::max(std::abs(range.min), std::abs(range.max));
    const double span = size > 1e-100 ? std::max(range.max - range.min, size / 2) : 2;
    const double step = std::exp2(std::round(std::log2(span / 4)));
    return {step * std::floor(range.min / step - 0.5), step * std::ceil(range.max / step + 0.5)};
}

/// The orbits of the lanes and the starts in two columns, with no axes yet.
Chart orbitsIn(const Frame& frame, const std::string& x, const std::string& y, const RichText& name) {
    Chart chart;
    const Range window = timeWindow(frame);
    // A cloud of twins shows best over one orbit.
    const StartList::Members* twins = frame.starts ? frame.starts->find(StartGroup::Kind::Twins) : nullptr;
    const bool isCloud = twins && twins->starts.size() > 30 && indexOf(frame.setup.model->states, x) &&
                         indexOf(frame.setup.model->states, y);
    addTraces(chart, frame, {{.y = y, .x = x, .name = name, .ink = inkOfColumn(*frame.setup.model, x, 0)}},
              {.span = {window.min - frame.setup.until / 2, window.max}, .withStarts = !isCloud});
    if (const double start = frame.lanes.front().recording.orbitStart();
        start > window.min && start < frame.time)
        chart.remark = "from " + RichText::symbol("t") + " = " + typesetNumber(start, 4) + " s";
    if (frame.setup.lanes.size() > 1 && frame.setup.model->states.size() > 2)
        keepLatestStretches(chart, frame);
    if (frame.lanes.size() == 1 && !name.isEmpty())
        chart.series.front().inLegend = false;
    for (const LaneFrame& lane : frame.lanes)
        if (lane.failure)
            chart.remark = chart.remark + (chart.remark.isEmpty() ? "" : ", ") + lane.label + " stopped";
    addStartSeries(chart, frame, x, y);
    return chart;
}

Axis axisOfColumn(const Frame& frame, const std::string& spec) {
    const ChartColumn column = describeColumn(frame, spec);
    return {.label = column.label, .unit = column.unit};
}

std::optional<PlaneRequest> planeUnder(Chart& chart, const Frame& frame, const PhaseSpec& spec,
                                       std::array<bool, 2> wraps) {
    const auto across = indexOf(frame.setup.model->states, spec.columns[0]);
    const auto upright = indexOf(frame.setup.model->states, spec.columns[1]);
    if (!hasPhasePlane(frame.setup) || !across || !upright || across == upright)
        return std::nullopt;
    if (!chart.x.range)
        chart.x.range = roundRangeOver(chart, &Series::x, frame, *across);
    if (!chart.y.range)
        chart.y.range = roundRangeOver(chart, &Series::y, frame, *upright);
    const std::array ranges{*chart.x.range, *chart.y.range};
    return PlaneRequest{frame.setup, *across == 1, ranges, ranges, wraps, spec.hasContours};
}

PhasePortrait flatPortrait(const Frame& frame, const PhaseSpec& spec, bool namesLanes) {
    const std::string &x = spec.columns[0], &y = spec.columns[1];
    std::array axes{axisOfColumn(frame, x), axisOfColumn(frame, y)};
    Chart chart = orbitsIn(frame, x, y, namesLanes ? RichText() : axes[1].label);
    const std::array<bool, 2> wraps = spec.wraps ? angularAxes(frame.setup, spec) : std::array{false, false};
    for (const std::size_t axis : {0, 1}) {
        axes[axis].atLeast = earlyRange(frame, spec.columns);
        axes[axis].range = spec.ranges[axis];
        axes[axis].inTurns = axes[axis].unit == "rad";
        if (wraps[axis] && !spec.ranges[axis])
            axes[axis].range = Range{-1.04 * std::numbers::pi, 1.04 * std::numbers::pi};
    }
    chart.title = "Phase portrait";
    chart.x = axes[0];
    chart.y = axes[1];
    wrapAngles(chart, wraps);
    if (spec.wraps && !wraps[0] && !wraps[1])
        addRemark(chart, "no angle to wrap");
    std::optional<PlaneRequest> plane = planeUnder(chart, frame, spec, wraps);
    if (spec.hasContours && !(plane && frame.setup.model->energy))
        addRemark(chart, "contours need two states and an energy");
    return {std::move(chart), std::move(plane)};
}

Chart portraitInSpace(const Frame& frame, const PhaseSpec& spec) {
    const std::vector<std::string>& columns = spec.columns;
    const std::array axes{axisOfColumn(frame, columns[0]), axisOfColumn(frame, columns[1]),
                          axisOfColumn(frame, columns[2])};
    Chart chart =
        spaceChart(orbitsIn(frame, columns[0], columns[1], axes[1].label),
                   orbitsIn(frame, columns[0], columns[2], axes[2].label), axes, spec.turn, spec.tilt);
    chart.title = "Phase portrait";
    return chart;
}

void requirePhasePlane(const Setup& setup) {
    if (setup.model->states.size() != 2)
        throw InputError({"--chart"}, "a phase plane is for models of two states",
                         "The chart 'phase' suits any model.");
    if (!hasPhasePlane(setup))
        throw InputError({"--chart"}, "a loop that is sampled, or has states of its own, has no phase plane",
                         "The chart 'phase' shows its orbit.");
}

} // namespace

std::array<bool, 2> angularAxes(const Setup& setup, const PhaseSpec& spec) {
    const std::vector<State>& states = setup.model->states;
    const auto isAngle = [&](const std::string& column) {
        const auto state = indexOf(states, column);
        // A field is the same a turn further on only where the equations repeat.
        return state && (hasPhasePlane(setup) ? anglesOfPlane(setup)[*state]
                                              : states[*state].unit == "rad" ||
                                                    (states.size() <= 64 &&
                                                     std::ranges::count(periodicStates(setup), column) > 0));
    };
    return {isAngle(spec.columns[0]), isAngle(spec.columns[1])};
}

PhasePortrait phasePortrait(const Frame& frame, const PhaseSpec& spec) {
    PhasePortrait portrait =
        spec.isInSpace() ? PhasePortrait{portraitInSpace(frame, spec)} : flatPortrait(frame, spec, false);
    portrait.chart.id =
        toQString("phase:" + joined(spec.columns, ":") + ' ' + frame.setup.model->source.name);
    return portrait;
}

ChartKind phaseKind(const std::string& id, const std::string& summary) {
    return {id, summary, ChartKind::Needs::Run, [id](const ChartRequest& request) {
                const bool isPlane = id == "phase-plane";
                if (isPlane)
                    requirePhasePlane(request.setup);
                ChartSpec words(id);
                words.arguments = request.arguments;
                const PhaseSpec spec(words, *request.setup.model);
                auto [chart, plane] = isPlane && !spec.isInSpace() ? flatPortrait(*request.frame, spec, true)
                                                                   : phasePortrait(*request.frame, spec);
                if (isPlane)
                    chart.title = "Phase plane";
                if (plane)
                    addPlane(chart, recentPlane(*plane));
                return std::vector{std::move(chart)};
            }};
}

} // namespace oscilla::ui
