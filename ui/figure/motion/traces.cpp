#include "ui/figure/motion/traces.h"

#include "core/base/text.h"
#include "core/simulation/live/runaway.h"
#include "ui/figure/pinned_runs.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace oscilla::ui {
namespace {

Range steppedWindow(double time, double width) {
    const double steps = std::max(0.0, std::ceil((time - width) / (width / 2) - 1e-9));
    return {steps * width / 2, steps * width / 2 + width};
}

void subtractStart(Series& series, const Recording& recording, const std::string& column) {
    const auto index = recording.find(column);
    const std::vector<double> start = index ? recording.values(*index, {.to = 0}) : std::vector<double>();
    if (!start.empty())
        for (double& value : series.y)
            value -= start.front();
}

/// Adds the traces of one lane at a time.
struct TraceAdder {
    Chart& chart;
    const Frame& frame;
    const std::vector<Trace>& traces;
    const TraceOptions& options;

    // The traces of one lane share their x values, which are slow to gather from a recording's rows.
    mutable std::tuple<const Recording*, std::size_t, double, double> xSource{};
    mutable std::vector<double> xValues{};

    Series recorded(const Recording& recording, const Trace& trace, TimeSpan span) const {
        const auto x = recording.find(trace.x);
        const auto y = recording.find(trace.y);
        if (!x || !y)
            return {};
        if (const std::tuple source(&recording, *x, span.from, span.to);
            std::exchange(xSource, source) != source)
            xValues = recording.values(*x, span);
        return {.x = xValues, .y = recording.values(*y, span)};
    }

    bool isByLane() const { return frame.lanes.size() > 1; }

    Series seriesOf(const LaneFrame& lane, std::size_t index, const Trace& trace, TimeSpan span,
                    const Recording& origin) const {
        if (const double start = lane.recording.orbitStart(); trace.x != "t" && start < lane.time)
            span.from = std::max(span.from, start);
        Series series = recorded(lane.recording, trace, span);
        if (trace.fromStart)
            subtractStart(series, origin, trace.y);
        const bool namesLane = isByLane() || index > 0 || trace.name.isEmpty();
        series.name = !namesLane             ? trace.name
                      : trace.name.isEmpty() ? lane.label
                                             : trace.name + ", " + lane.label;
        series.legend = isByLane() ? lane.label : RichText();
        series.ink = isByLane() ? Ink::lane(index) : trace.ink;
        series.dash = index;
        series.fitted = !hasRunAway(lane, frame);
        // Far beyond the axes, its swings would paint the whole plot.
        series.faint = !series.fitted && !options.methodsOnly &&
                       (lane.failure || lane.ledger.error > 1e3 || !frame.setup.model->energy);
        return series;
    }

    void addFaint(Series series, const char* what) const {
        series.name = series.name + " (" + what + ")";
        series.faint = true;
        series.inLegend = false;
        if (!series.x.empty())
            chart.series.push_back(std::move(series));
    }

    void addPresent(const LaneFrame& lane, std::size_t index, const Trace& trace) const {
        // A recording gives one row beyond each end of a span, so this span ends on the present row.
        const bool isScrubbed = frame.furthestTime > frame.time;
        const TimeSpan past{options.span.from, isScrubbed ? std::nextafter(lane.time, -HUGE_VAL) : HUGE_VAL};
        Series series = seriesOf(lane, index, trace, past, lane.recording);
        series.headDot = !lane.failure;
        if (options.reading)
            series.reading = options.reading(lane);
        chart.series.push_back(std::move(series));
        if (isScrubbed && frame.future.empty() && !lane.failure) {
            const TimeSpan ahead{std::nextafter(lane.time, HUGE_VAL), options.span.to};
            addFaint(seriesOf(lane, index, trace, ahead, lane.recording), "later");
        }
    }

    template <class Add>
    void forEachTrace(const std::vector<LaneFrame>& lanes, Add add) const {
        for (std::size_t index = 0; index < lanes.size(); ++index)
            if (!options.methodsOnly || lanes[index].role == LaneRole::Method)
                for (const Trace& trace : traces)
                    add(lanes[index], index, trace);
    }
};

void addMeasured(Chart& chart, const Frame& frame, const std::vector<Trace>& traces) {
    if (!frame.measured)
        return;
    for (const MeasuredTrace& measured : *frame.measured)
        for (const Trace& trace : traces)
            if (measured.model == frame.setup.model->source.name && measured.column == trace.y &&
                !trace.fromStart)
                chart.series.push_back({.name = trace.name + " measured",
                                        .x = measured.times,
                                        .y = measured.values,
                                        .ink = {Ink::Role::Text},
                                        .style = Series::Style::Points});
}

void markFailures(Chart& chart, const Frame& frame) {
    for (std::size_t index = 0; index < frame.lanes.size(); ++index)
        if (const LaneFrame& lane = frame.lanes[index]; lane.failure)
            chart.marks.push_back(
                {.x = lane.time,
                 .label = lane.label + " stopped",
                 .ink = frame.lanes.size() > 1 ? Ink::lane(index) : Ink{Ink::Role::Danger}});
}

/// Where colour tells the lanes apart, the leading lane's curves carry the names.
void nameCurves(Chart& chart, const std::vector<Trace>& traces) {
    auto trace = traces.begin();
    for (const Series& series : chart.series)
        if (series.headDot && series.fitted && !series.x.empty() && trace != traces.end()) {
            chart.marks.push_back({series.x.back(), series.y.back(), trace->name, {Ink::Role::Text}});
            ++trace;
        }
}

} // namespace

Range timeWindow(const Frame& frame) {
    const double width = frame.setup.until;
    Range window = steppedWindow(frame.furthestTime, width);
    if (frame.time < window.min || frame.time > window.max)
        window = steppedWindow(frame.time, width);
    for (const LaneFrame& lane : frame.future)
        window.max = std::max(window.max, steppedWindow(lane.time, width).max);
    return window;
}

const std::string& unitOfColumn(const Frame& frame, const std::string& name) {
    const std::vector<Column>& columns = frame.lanes.front().recording.columns();
    if (const auto index = indexOf(columns, name))
        return columns[*index].unit;
    if (indexOf(Columns(*frame.setup.model).all, name))
        throw InputError({"--chart"},
                         "of so large a model only some columns are kept for charts, and not " +
                             inQuotes(name),
                         suggestName("", namesOf(columns)));
    throw InputError({"--chart"}, "the model has no column " + inQuotes(name),
                     suggestName(name, namesOf(columns)));
}

Ink inkOfColumn(const Model& model, const std::string& name, std::size_t fallback) {
    std::optional<std::size_t> state = indexOf(model.states, name);
    for (const StatePair& pair : model.pairs)
        if (state == pair.velocity)
            state = pair.position;
    const auto body = std::find(model.configuration.begin(), model.configuration.end(), state);
    return Ink::body(body == model.configuration.end()
                         ? fallback
                         : static_cast<std::size_t>(body - model.configuration.begin()));
}

void addTraces(Chart& chart, const Frame& frame, const std::vector<Trace>& traces,
               const TraceOptions& options) {
    const TraceAdder adder{chart, frame, traces, options};
    adder.forEachTrace(frame.lanes, [&](const LaneFrame& lane, std::size_t index, const Trace& trace) {
        adder.addPresent(lane, index, trace);
    });
    adder.forEachTrace(frame.future, [&](const LaneFrame& lane, std::size_t index, const Trace& trace) {
        const TimeSpan ahead{std::nextafter(frame.time, HUGE_VAL)};
        const Recording& origin = frame.lanes[std::min(index, frame.lanes.size() - 1)].recording;
        adder.addFaint(adder.seriesOf(lane, index, trace, ahead, origin), "ahead");
    });
    const std::vector<PinStyle> styles = pinStyles(frame.pins, frame.setup);
    for (std::size_t k = 0; k < styles.size(); ++k) {
        const std::size_t first = chart.series.size();
        adder.forEachTrace(
            frame.pins[k]->lanes, [&](const LaneFrame& lane, std::size_t index, const Trace& trace) {
                const TimeSpan span =
                    trace.x == "t" ? options.span : TimeSpan{lane.time - 1.5 * frame.setup.until};
                adder.addFaint(adder.seriesOf(lane, index, trace, span, lane.recording), "pinned");
            });
        for (std::size_t i = first; i < chart.series.size(); ++i)
            chart.series[i].dash = styles[k].dash;
        chart.series.push_back({.name = styles[k].label,
                                .ink = {Ink::Role::Muted},
                                .dash = styles[k].dash,
                                .faint = true,
                                .fitted = false});
    }
}

Chart historyChart(const Frame& frame, const std::vector<Trace>& traces, TraceOptions options) {
    const Range window = timeWindow(frame);
    options.span = {window.min, window.max};
    Chart chart;
    chart.x = {.label = RichText::symbol("t"), .unit = "s", .range = window};
    addTraces(chart, frame, traces, options);
    if (frame.furthestTime > frame.time || !frame.future.empty())
        chart.marks.push_back({.x = frame.time});
    markFailures(chart, frame);
    addMeasured(chart, frame, traces);
    if (frame.lanes.size() > 1 && traces.size() > 1)
        nameCurves(chart, traces);
    return chart;
}

Frame withWholeHistory(Frame frame) {
    frame.setup.until = std::max(frame.setup.until, frame.furthestTime);
    for (const auto& pin : frame.pins)
        for (const LaneFrame& lane : pin->lanes)
            frame.setup.until = std::max(frame.setup.until, lane.time);
    return frame;
}

std::optional<Range> earlyRange(const Frame& frame, const std::vector<std::string>& columns) {
    if (frame.furthestTime > frame.setup.until / 8 || !frame.future.empty())
        return std::nullopt;
    const Recording& recording = frame.lanes.front().recording;
    const Model& model = *frame.setup.model;
    double size = 0;
    bool swings = false; // An energy, or an output like it, needs no room below zero.
    for (const std::string& name : columns)
        if (const auto column = recording.find(name))
            if (const std::vector<double> values = recording.values(*column, {}); !values.empty()) {
                size = std::max(size, std::abs(values.front()));
                swings = swings || indexOf(model.states, name) || indexOf(model.inputs, name) ||
                         std::ranges::min(values) < 0;
            }
    size = size > 0 ? size : 0.1;
    return Range{swings ? -size : 0, size};
}

} // namespace oscilla::ui
