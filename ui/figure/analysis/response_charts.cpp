#include "ui/figure/analysis/response_charts.h"

#include "core/analysis/linear/response/frequency_response.h"
#include "core/base/number_text.h"

#include <algorithm>
#include <ranges>

namespace oscilla::ui {
namespace {

/// A chart of one curve, or of the reason why there is none.
Chart responseChart(const NamedResponse& response, Chart chart, std::vector<double> x,
                    std::vector<double> y) {
    chart.title = chart.title + ", " + response.name();
    if (response.transfer.isZero())
        chart.notice = "In the linearisation " + RichText::symbol(response.input.name) + " does not reach " +
                       RichText::symbol(response.target.name) + ".";
    else
        chart.series.push_back({.name = chart.y.label,
                                .x = std::move(x),
                                .y = std::move(y),
                                .ink = {Ink::Role::Accent},
                                .inLegend = false});
    return chart;
}

/// The samples up to twice the settling time: a faint slow mode would otherwise squeeze all else to the left.
Chart transientChart(const NamedResponse& response, Chart chart, const TimeResponse& samples,
                     std::vector<double> values) {
    std::vector<double> times = samples.time;
    if (const auto& measures = samples.measures; measures && measures->settlingTime.value_or(0) > 0)
        times.erase(std::ranges::upper_bound(times, 2 * *measures->settlingTime), times.end());
    values.resize(times.size());
    chart.x = {RichText::symbol("t"), "s"};
    chart.y = {RichText::symbol(response.target.name), response.target.unit};
    return responseChart(response, std::move(chart), std::move(times), std::move(values));
}

std::string gainUnit(const NamedResponse& response) {
    const std::string& below = response.input.unit;
    if (below.empty() || response.target.unit.empty())
        return {};
    return response.target.unit + "/" +
           (below.find_first_of(" /") == std::string::npos ? below : "(" + below + ")");
}

} // namespace

NamedResponse::NamedResponse(const LinearAnalysis& analysis, ChannelChoice choice)
    : input(analysis.model().inputs[choice.input]), target(responseTargets(analysis.model())[choice.target]),
      transfer(channelOf(analysis.model(), analysis.linear, choice)) {}

RichText NamedResponse::name() const {
    return RichText::symbol(input.name) + " to " + RichText::symbol(target.name);
}

std::vector<Chart> bodeCharts(const NamedResponse& response) {
    constexpr std::size_t maxLabelledPeaks = 6;
    const std::vector<double> omegas = frequencyGrid(response.transfer);
    std::vector<double> gains;
    std::vector<double> phases;
    for (const double omega : omegas) {
        const FrequencyPoint point = response.transfer.at(omega);
        gains.push_back(point.gain);
        phases.push_back(point.phase);
    }
    const Axis frequency{RichText::symbol("omega"), "rad/s", true, Range{omegas.front(), omegas.back()}};
    Chart gain = responseChart(response, {"bode-gain", "Gain", frequency, {"Gain", gainUnit(response), true}},
                               omegas, gains);
    Chart phase = responseChart(response, {"bode-phase", "Phase", frequency, {"Phase", "°"}}, omegas, phases);
    // Far above its last mode a long chain's gain falls by hundreds of decades.
    if (const double top = std::ranges::max(gains); std::ranges::min(gains) < 1e-12 * top)
        gain.y.range = Range{1e-10 * top, 10 * top};

    if (!response.transfer.isZero()) {
        gain.y.atLeast = Range{gains.front(), 3 * std::ranges::max(gains)}; // Room for the peaks' labels.
        phase.y.atLeast = Range{phases.front() - 20, phases.front() + 20};
    }

    // Where labels collide the first one stays, so the highest peak leads.
    std::vector<FrequencyPoint> peaks = resonancesOf(response.transfer);
    std::ranges::stable_sort(peaks, std::greater(), &FrequencyPoint::gain);
    for (const FrequencyPoint& peak : peaks | std::views::take(maxLabelledPeaks)) {
        const std::string where = roundedText(peak.omega) + " rad/s";
        if (std::isfinite(peak.gain))
            gain.marks.push_back(
                {peak.omega, peak.gain, roundedText(peak.gain) + " at " + where, {Ink::Role::Text}});
        else
            gain.marks.push_back({.x = peak.omega, .label = where});
    }
    return {std::move(gain), std::move(phase)};
}

Chart stepChart(const NamedResponse& response, const TimeResponse& samples) {
    Chart chart = transientChart(response, {"step", "Step response"}, samples, samples.step);
    if (!samples.measures || chart.series.empty())
        return chart;
    const StepMeasures& measures = *samples.measures;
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
    return chart;
}

Chart impulseChart(const NamedResponse& response, const TimeResponse& samples) {
    Chart chart = transientChart(response, {"impulse", "Impulse response"}, samples, samples.impulse);
    if (const double direct = response.transfer.channel().d; direct != 0)
        chart.marks.push_back({.x = 0.0, .label = "and an impulse of " + roundedText(direct)});
    return chart;
}

} // namespace oscilla::ui
