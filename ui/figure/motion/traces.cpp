#include "ui/figure/motion/traces.h"

#include "core/simulation/live/runaway.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/figure/pinned_runs.h"
#include "ui/scene/start_shapes.h"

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

/// Adds the traces of one lane at a time.
struct TraceAdder {
    Chart& chart;
    const Frame& frame;
    const std::vector<Trace>& traces;
    const TraceOptions& options;

    /// A lane of the present run, of its future, or of a pinned run.
    struct Source {
        const LaneFrame& lane;
        std::size_t index;
        const Setup& setup;
    };

    // The traces of one lane share their x values, which are slow to gather from a recording's rows.
    mutable std::tuple<const Recording*, std::string, double, double> xSource{};
    mutable std::vector<double> xValues{};

    Series recorded(const Source& source, const Trace& trace, TimeSpan span, const Recording& origin) const {
        const Recording& recording = source.lane.recording;
        // Only of rows that are still whole can one column be set against another, or combined with it.
        if (const double start = recording.orbitStart();
            (trace.x != "t" || !recording.find(trace.y)) && start < source.lane.time)
            span.from = std::max(span.from, start);
        if (const std::tuple key(&recording, trace.x, span.from, span.to); std::exchange(xSource, key) != key)
            xValues = columnValues(recording, source.setup, trace.x, span);
        Series series{.x = xValues, .y = columnValues(recording, source.setup, trace.y, span)};
        if (series.x.size() != series.y.size())
            return {};
        const std::vector<double> start =
            trace.fromStart ? columnValues(origin, source.setup, trace.y, {.to = 0}) : std::vector<double>();
        if (!start.empty())
            for (double& value : series.y)
                value -= start.front();
        return series;
    }

    Series seriesOf(const Source& source, const Trace& trace, TimeSpan span, const Recording& origin) const {
        const auto& [lane, index, setup] = source;
        const bool isByLane = frame.lanes.size() > 1 && !trace.leadOnly;
        Series series = recorded(source, trace, span, origin);
        const bool namesLane = isByLane || index > 0 || trace.name.isEmpty();
        series.name = !namesLane             ? trace.name
                      : trace.name.isEmpty() ? lane.label
                                             : trace.name + ", " + lane.label;
        series.legend = isByLane ? lane.label : trace.onSecondAxis ? series.name + " (right)" : series.name;
        series.isReference = lane.role == LaneRole::TrueSolution;
        series.ink = series.isReference ? Ink{Ink::Role::Muted} : isByLane ? Ink::lane(index) : trace.ink;
        series.dash = index;
        series.onSecondAxis = trace.onSecondAxis;
        series.visibility = trace.isDrawn ? Visibility::Shown : Visibility::TableOnly;
        series.fitted = !hasRunAway(lane, frame);
        series.runsAway = !series.fitted && !options.methodsOnly &&
                          (lane.failure || lane.ledger.error > 1e3 || !frame.setup.model->energy);
        series.faint = trace.isBackground || (series.runsAway && !options.inStrips);
        if (options.inStrips) {
            series.dash =
                static_cast<std::size_t>(std::count_if(traces.data(), &trace, std::mem_fn(&Trace::isDrawn)));
            series.group = trace.name;
            if (!series.isReference && index < frame.lanes.size())
                series.strip = stripOfLane(frame, index);
        }
        return series;
    }

    void addFaint(Series series, const char* what) const {
        series.name = series.name + " (" + what + ")";
        series.faint = true;
        series.inLegend = false;
        if (!series.x.empty())
            chart.series.push_back(std::move(series));
    }

    /// A recording gives one row beyond each end of a span, so this span ends on the present row.
    TimeSpan pastOf(const LaneFrame& lane) const {
        return {options.span.from,
                frame.furthestTime > frame.time ? std::nextafter(lane.time, -HUGE_VAL) : HUGE_VAL};
    }

    void addPresent(const Source& source, const Trace& trace) const {
        const LaneFrame& lane = source.lane;
        const bool isScrubbed = frame.furthestTime > frame.time;
        Series series = seriesOf(source, trace, pastOf(lane), lane.recording);
        series.headDot = !lane.failure && !series.isReference;
        if (options.reading && !trace.leadOnly)
            series.reading = options.reading(lane);
        chart.series.push_back(std::move(series));
        if (isScrubbed && frame.future.empty() && !lane.failure) {
            const TimeSpan ahead{std::nextafter(lane.time, HUGE_VAL), options.span.to};
            addFaint(seriesOf(source, trace, ahead, lane.recording), "later");
        }
    }

    /// With one trace colour tells the starts apart, and with several the bodies.
    void addStarts(const StartsFrame& starts) const {
        const std::vector<Ink> inks = startInks(starts, 0);
        const bool isOneTrace = std::ranges::count(traces, true, &Trace::isDrawn) == 1;
        for (const auto& [start, lane] : starts.traced)
            for (const Trace& trace : traces) {
                if (trace.isBackground)
                    continue;
                Series series = seriesOf({lane, 0, frame.setup}, trace, pastOf(lane), lane.recording);
                series.group = series.legendName();
                series.name = series.name + ", start " + std::to_string(start + 1);
                series.ink = isOneTrace ? inks[start] : series.ink;
                series.faint = series.faint || !isOneTrace;
                series.weight = isOneTrace ? 0.7 : 1;
                series.inLegend = false;
                chart.series.push_back(std::move(series));
            }
        // A portrait has a dot for every start besides.
        if (const std::size_t drawn = starts.traced.size() + 1;
            drawn < starts.list->size() && (drawn > 1 || traces.front().x == "t"))
            chart.remark = QString("%1 of %2 starts").arg(drawn).arg(starts.list->size());
    }

    /// Beside one pin the bodies keep their colours; among several, colour tells the pins apart.
    void addPinned(const PinnedRun& pin, const PinStyle& style) const {
        const bool hasOwnInk = frame.pins.size() > 1;
        forEachTrace(pin.lanes, pin.setup, [&](const Source& source, const Trace& trace) {
            const LaneFrame& lane = source.lane;
            const auto twin = std::ranges::find(frame.lanes, lane.label, &LaneFrame::label);
            if (lane.role == LaneRole::TrueSolution ||
                (options.inStrips && twin == frame.lanes.end() && source.index > 0))
                return;
            const TimeSpan span =
                trace.x == "t" ? options.span : TimeSpan{lane.time - 1.5 * frame.setup.until};
            Series series = seriesOf(source, trace, span, lane.recording);
            series.group = style.label;
            series.dash = style.dash;
            series.ink = hasOwnInk ? style.ink : series.ink;
            series.strip.reset();
            if (options.inStrips && twin != frame.lanes.end())
                series.strip = stripOfLane(frame, static_cast<std::size_t>(twin - frame.lanes.begin()));
            addFaint(std::move(series), "pinned");
        });
        chart.series.push_back({.name = style.label,
                                .ink = hasOwnInk ? style.ink : Ink{Ink::Role::Muted},
                                .dash = style.dash,
                                .faint = true,
                                .fitted = false});
    }

    template <class Add>
    void forEachTrace(const std::vector<LaneFrame>& lanes, const Setup& setup, Add add) const {
        for (std::size_t index = 0; index < lanes.size(); ++index)
            if (!options.methodsOnly || lanes[index].role == LaneRole::Method)
                for (const Trace& trace : traces)
                    if (index == 0 || !trace.leadOnly)
                        add(Source{lanes[index], index, setup}, trace);
    }
};

void addMeasured(Chart& chart, const Frame& frame, const std::vector<Trace>& traces) {
    if (!frame.measured)
        return;
    for (const MeasuredTrace& measured : *frame.measured)
        for (const Trace& trace : traces)
            if (measured.model == frame.setup.model->source.name && measured.column == trace.y &&
                !trace.fromStart && trace.isDrawn)
                chart.series.push_back({.name = trace.name + " measured",
                                        .x = measured.times,
                                        .y = measured.values,
                                        .ink = {Ink::Role::Text},
                                        .style = Series::Style::Points,
                                        .onSecondAxis = trace.onSecondAxis});
}

void markFailures(Chart& chart, const Frame& frame) {
    for (std::size_t index = 0; index < frame.lanes.size(); ++index)
        if (const LaneFrame& lane = frame.lanes[index]; lane.failure)
            chart.marks.push_back({.x = lane.time,
                                   .label = lane.label + " stopped",
                                   .ink = frame.lanes.size() > 1 ? Ink::lane(index)
                                                                 : Ink{lane.hasFailed() ? Ink::Role::Danger
                                                                                        : Ink::Role::Muted}});
}

/// Puts a dot on the curve at each event, and at each start of a rest, a stick or a slip.
void markEvents(Chart& chart, std::size_t curve, const LaneFrame& lane, const Model& model) {
    const auto has = [&](Reaction::Kind kind) {
        return std::ranges::count(model.reactions, kind, &Reaction::kind) > 0;
    };
    const Series& line = chart.series[curve];
    Series dots{.name = model.events.empty() && has(Reaction::Kind::Contact) != has(Reaction::Kind::Friction)
                            ? (has(Reaction::Kind::Contact) ? "impacts" : "stick, slip")
                            : "events",
                .ink = {Ink::Role::Text},
                .style = Series::Style::Dots,
                .fitted = false,
                .group = line.legendName(),
                .onSecondAxis = line.onSecondAxis};
    for (const Occurrence& mark : lane.recording.marks())
        if (const auto row = std::ranges::lower_bound(line.x, mark.time);
            row != line.x.end() && mark.time >= line.x.front() && mark.time <= lane.time) {
            dots.x.push_back(mark.time);
            dots.y.push_back(line.y[static_cast<std::size_t>(row - line.x.begin())]);
        }
    if (line.isShown() && !dots.x.empty())
        chart.series.push_back(std::move(dots));
}

/// Where colour tells the lanes apart, the leading lane's curves carry the names.
void nameCurves(Chart& chart, const std::vector<Trace>& traces) {
    auto trace = traces.begin();
    for (const Series& series : chart.series)
        if (series.headDot && series.fitted && !series.x.empty() && trace != traces.end()) {
            if (!series.onSecondAxis && !trace->name.isEmpty())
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
    using Source = TraceAdder::Source;
    adder.forEachTrace(frame.lanes, frame.setup,
                       [&](const Source& source, const Trace& trace) { adder.addPresent(source, trace); });
    adder.forEachTrace(frame.future, frame.setup, [&](const Source& source, const Trace& trace) {
        const TimeSpan ahead{std::nextafter(frame.time, HUGE_VAL)};
        const Recording& origin = frame.lanes[std::min(source.index, frame.lanes.size() - 1)].recording;
        adder.addFaint(adder.seriesOf(source, trace, ahead, origin), "ahead");
    });
    if (options.withStarts && frame.starts)
        adder.addStarts(*frame.starts);
    const std::vector<PinStyle> styles = pinStyles(frame.pins, frame.setup);
    for (std::size_t k = 0; k < styles.size(); ++k)
        adder.addPinned(*frame.pins[k], styles[k]);
}

std::size_t stripOfLane(const Frame& frame, std::size_t lane) {
    return lane - static_cast<std::size_t>(std::ranges::count(std::span(frame.lanes).first(lane),
                                                              LaneRole::TrueSolution, &LaneFrame::role));
}

Chart historyChart(const Frame& frame, const std::vector<Trace>& traces, TraceOptions options) {
    const Range window = timeWindow(frame);
    options.span = {window.min, window.max};
    Chart chart;
    chart.x = {.label = RichText::symbol("t"), .unit = "s", .range = window};
    addTraces(chart, frame, traces, options);
    if (frame.furthestTime > frame.time || !frame.future.empty())
        chart.marks.push_back({.x = frame.time});
    addMeasured(chart, frame, traces);
    if (options.inStrips)
        return chart; // Their labels say all that.
    markFailures(chart, frame);
    if (!options.methodsOnly && !traces.empty() && !chart.series.empty() &&
        indexOf(frame.setup.model->states, traces.front().y))
        markEvents(chart, 0, frame.lanes.front(), *frame.setup.model);
    if (frame.lanes.size() > 1 && std::ranges::count(traces, false, &Trace::leadOnly) > 1)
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
