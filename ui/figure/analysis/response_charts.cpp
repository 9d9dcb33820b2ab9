#include "ui/figure/analysis/response_charts.h"

#include "core/base/number_text.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

Chart namedTransient(const NamedResponse& response, Chart chart, const TimeResponse& samples,
                     std::vector<double> values) {
    chart.title = chart.title + ", " + response.name();
    chart = transientChart(std::move(chart), response.target, samples, std::move(values));
    if (response.transfer.isZero()) {
        chart.notice = response.unreachedNotice();
        chart.series.clear();
    }
    return chart;
}

} // namespace

// A faint slow mode would otherwise squeeze all else to the left.
Chart transientChart(Chart chart, const Quantity& target, const TimeResponse& samples,
                     std::vector<double> values) {
    std::vector<double> times = samples.time;
    if (const auto& measures = samples.measures; measures && measures->settlingTime.value_or(0) > 0)
        times.erase(std::ranges::upper_bound(times, 2 * *measures->settlingTime), times.end());
    values.resize(times.size());
    chart.x = {RichText::symbol("t"), "s"};
    chart.y = {RichText::symbol(target.name), target.unit};
    chart.series.push_back({.name = chart.y.label,
                            .x = std::move(times),
                            .y = std::move(values),
                            .ink = {Ink::Role::Accent},
                            .inLegend = false});
    return chart;
}

NamedResponse::NamedResponse(const LinearAnalysis& analysis, ChannelChoice choice)
    : input(analysis.model().inputs[choice.input]), target(responseTargets(analysis.model())[choice.target]),
      transfer(channelOf(analysis.model(), analysis.linear, choice)) {}

RichText NamedResponse::name() const {
    return RichText::symbol(input.name) + " to " + RichText::symbol(target.name);
}

RichText NamedResponse::unreachedNotice() const {
    return "In the linearisation " + RichText::symbol(input.name) + " does not reach " +
           RichText::symbol(target.name) + ".";
}

Chart stepChart(const NamedResponse& response, const TimeResponse& samples) {
    Chart chart = namedTransient(response, {"step", "Step response"}, samples, samples.step);
    if (samples.measures && !chart.series.empty())
        markStepMeasures(chart, *samples.measures);
    return chart;
}

void markStepMeasures(Chart& chart, const StepMeasures& measures) {
    chart.marks.push_back({.y = measures.finalValue});
    if (measures.overshoot.value_or(0) > 0 && measures.peak / measures.finalValue > 1 &&
        measures.peakTime <= chart.series[0].x.back())
        chart.marks.push_back({measures.peakTime,
                               measures.peak,
                               "overshoot " + roundedText(*measures.overshoot, 3) + " %",
                               {Ink::Role::Text}});
    if (measures.settlingTime.value_or(0) > 0)
        chart.marks.push_back({.x = measures.settlingTime,
                               .label = "settles at " + roundedText(*measures.settlingTime, 3) + " s"});
}

Chart impulseChart(const NamedResponse& response, const TimeResponse& samples) {
    Chart chart = namedTransient(response, {"impulse", "Impulse response"}, samples, samples.impulse);
    if (!response.transfer.channel().dOfRates.empty())
        chart.marks.push_back({.x = 0.0, .label = "and derivatives of an impulse"});
    else if (const double direct = response.transfer.channel().d; direct != 0)
        chart.marks.push_back({.x = 0.0, .label = "and an impulse of " + roundedText(direct)});
    return chart;
}

} // namespace oscilla::ui
