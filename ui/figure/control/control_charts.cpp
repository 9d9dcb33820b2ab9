#include "ui/figure/control/control_charts.h"

#include "core/analysis/control/loop_design.h"
#include "core/analysis/control/loop_report.h"
#include "core/analysis/control/loop_words.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/base/text.h"
#include "core/simulation/estimate_columns.h"
#include "ui/figure/control/loop_charts.h"
#include "ui/figure/motion/chart_column.h"
#include "ui/figure/motion/column_charts.h"
#include "ui/options/controller_options.h"

namespace oscilla::ui {
namespace {

Setup closedSetup(const ChartRequest& request) {
    Setup setup = request.setup;
    const auto point =
        request.options.has("at") ? pointChoiceFrom(request.options, setup).point : OperatingPoint();
    if (setup.controller && (point.states.empty() || point.states == setup.controller->setPoint.states))
        return setup;
    Controller wanted = withWords(setup, setup.controller, {});
    wanted.setPoint = point;
    setup.controller = designLoop(setup, wanted, request.progress).controller;
    return setup;
}

template <class Draw>
auto ofClosedLoop(Draw draw) {
    return [draw](const ChartRequest& request) {
        const Setup setup = closedSetup(request);
        const LinearLoop loop(setup);
        std::vector<Chart> charts = draw(request, setup, loop);
        for (Chart& chart : charts)
            chart = withLoopRemarks(std::move(chart), loop);
        if (request.remarks)
            std::ranges::copy(loopCaveats(setup, loop), std::back_inserter(request.remarks->notes));
        return charts;
    };
}

bool wantsDecibels(const ChartRequest& request) {
    const std::string unit = request.options.text("gain-unit").value_or("ratio");
    if (unit != "ratio" && !equalButForCase(unit, "db"))
        throw InputError(Arguments::placeOf("gain-unit"), inQuotes(unit) + " is neither ratio nor db");
    return unit != "ratio";
}

/// With the time axis that the run's other charts have.
Chart emptyTimeChart(const Frame& frame, const QString& id, const RichText& title) {
    return {id, title, seriesChart(frame, {frame.setup.model->states.front().name}).x};
}

/// All curves share one axis, so that their gaps can be read.
void addRunCurve(Chart& chart, const Frame& frame, const std::string& spec, const std::string& unit,
                 Series look) {
    const Recording& recording = frame.lanes.front().recording;
    const TimeSpan span{chart.x.range ? chart.x.range->min : 0, frame.time};
    look.x = recording.values(0, span);
    look.y = columnValues(recording, frame.setup, spec, span);
    look.x.resize(look.y.size());
    chart.series.push_back(std::move(look));
    if (const std::string& known = chart.y.unit;
        (", " + known + ",").find(", " + unit + ",") == std::string::npos && !unit.empty())
        chart.y.unit += (known.empty() ? "" : ", ") + unit;
}

std::vector<Chart> makeEstimateError(const ChartRequest& request) {
    constexpr std::size_t mostShown = 6;
    const Model& model = *request.setup.model;
    const std::vector<Column> estimates = estimateColumns(model);
    Chart chart = emptyTimeChart(*request.frame, "estimate-error", "Error of the estimate");
    chart.y.label = "Error";
    std::vector<std::size_t> shown = shapeStates(model);
    for (std::size_t i = 0; i < model.states.size() && model.states.size() <= mostShown; ++i)
        if (std::ranges::count(shown, i) == 0)
            shown.push_back(i);
    const auto errorOf = [&](std::size_t i) {
        const std::string& name = model.states[i].name;
        const auto& controller = request.setup.controller;
        const std::string error = estimates[i].name + " - " + name;
        return controller && std::ranges::count(controller->loop.wrapped, name) > 0 ? "wrap(" + error + ")"
                                                                                    : error;
    };
    for (const std::size_t i : shown)
        if (const State& state = model.states[i];
            chart.series.size() < mostShown && request.frame->lanes.front().recording.find(estimates[i].name))
            addRunCurve(chart, *request.frame, errorOf(i), state.unit,
                        {.name = RichText::symbol(state.name), .ink = Ink::body(chart.series.size())});
    if (chart.series.empty())
        chart.notice = request.setup.controller
                           ? "There is no estimate until state feedback has sensors."
                           : "An estimate needs a closed loop, and state feedback with sensors.";
    return {chart};
}

std::vector<Chart> makeTracking(const ChartRequest& request) {
    constexpr std::size_t mostShown = 2;
    const Frame& frame = *request.frame;
    const Setup& setup = frame.setup;
    Chart chart = emptyTimeChart(frame, "tracking", "Following the reference");
    if (!setup.controller) {
        chart.notice = "The loop is open.";
        return {chart};
    }
    const auto& references = setup.controller->loop.references;
    std::vector<std::string> names =
        references.empty() ? std::vector{followedName(setup)} : namesOf(references);
    names.resize(std::min(names.size(), mostShown));
    chart.y.label = names.size() == 1 ? RichText::symbol(names[0]) : "Value";
    const std::vector<Quantity> targets = responseTargets(*setup.model);
    for (std::size_t k = 0; k < names.size(); ++k) {
        const RichText name = RichText::symbol(names[k]);
        const std::string& unit = targets[*indexOf(targets, names[k])].unit;
        addRunCurve(chart, frame, names[k], unit, {.name = name, .ink = Ink::body(k), .headDot = true});
        if (!references.empty())
            addRunCurve(chart, frame, "r=" + signalExpression(references[k].value), unit,
                        {.name = name + " wanted", .ink = Ink::body(k), .dash = 1, .faint = true});
    }
    return {chart};
}

} // namespace

std::vector<ChartKind> controlChartKinds() {
    using Needs = ChartKind::Needs;
    using Charts = std::vector<Chart>;
    using Request = const ChartRequest&;
    const Option at{"at", "NAME=VALUE",
                    "The point to linearise at, and a controller's set point (repeatable)"};
    const Option unit{"gain-unit", "UNIT", "Of the loop's gain: ratio (the default) or db"};
    const Option from{"from", "INPUT", "The input of a response (default: the first)"};
    const Option to{"to", "OUTPUT", "Its output or state (default: the first)"};
    return {
        {"closed-loop",
         "Poles with and without the LQR of --q and --r",
         Needs::Setup,
         ofClosedLoop(
             [](Request, const Setup&, const LinearLoop& loop) { return Charts{closedLoopChart(loop)}; }),
         {at}},
        {"loop-bode",
         "Gain and phase of the loop, with its sensitivity and margins",
         Needs::Setup,
         ofClosedLoop([](Request request, const Setup&, const LinearLoop& loop) {
             const LoopResponse response = loopResponseOf(loop);
             const FrequencyUnit shown = FrequencyUnit::chosen();
             return Charts{loopGainChart(response, shown, wantsDecibels(request)),
                           loopPhaseChart(response, shown)};
         }),
         {at, unit}},
        {"nyquist",
         "The loop gain in the complex plane",
         Needs::Setup,
         ofClosedLoop([](Request, const Setup&, const LinearLoop& loop) {
             return Charts{nyquistChart(loopResponseOf(loop))};
         }),
         {at}},
        {"root-locus",
         "The closed loop's poles as its gain grows",
         Needs::Setup,
         ofClosedLoop([](Request request, const Setup&, const LinearLoop& loop) {
             return Charts{rootLocusChart(loop, request.progress)};
         }),
         {at}},
        {"loop-step",
         "The closed loop's response to a step of its reference",
         Needs::Setup,
         ofClosedLoop([](Request request, const Setup& setup, const LinearLoop&) {
             return Charts{referenceStepChart(
                 referenceStep(setup, request.options.text("to"), request.progress), *setup.model)};
         }),
         {at, to}},
        {"disturbance",
         "Its response to a step that is added to an input",
         Needs::Setup,
         ofClosedLoop([](Request request, const Setup& setup, const LinearLoop&) {
             const Arguments& options = request.options;
             return Charts{disturbanceChart(
                 disturbanceStep(setup, options.text("from"), options.text("to"), request.progress),
                 *setup.model)};
         }),
         {at, from, to}},
        {"tracking", "What the controller holds, and its reference", Needs::Run, makeTracking},
        {"estimate-error", "The observer's estimate less the true state", Needs::Run, makeEstimateError},
    };
}

} // namespace oscilla::ui
