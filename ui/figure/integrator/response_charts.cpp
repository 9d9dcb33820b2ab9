#include "ui/figure/integrator/response_charts.h"

#include "core/base/number_text.h"
#include "ui/figure/integrator/lane_view.h"
#include "ui/options/frequency_unit.h"

#include <numbers>

namespace oscilla::ui {
namespace {

constexpr std::size_t mostNamedModes = 4;

/// The lanes' curves of one quantity.
class ResponsePlot {
public:
    using Quantity = std::function<double(const ModeResponse&, double omegaStep)>;

    explicit ResponsePlot(const Setup& setup) : lanes_(laneViews(setup)), step_(setup.dt) {
        for (const Complex pole : modesOf(setup).poles)
            if (pole.imag() > 0)
                omegas_.push_back(std::abs(pole));
    }

    const std::vector<LaneView>& lanes() const { return lanes_; }

    /// The range, widened by whole decades until it holds every mode.
    Range covering(Range range) const {
        for (const LaneView& lane : lanes_)
            if (lane.step && !omegas_.empty()) {
                const double lowest = std::max(omegas_.front() * *lane.step, 1e-6);
                range.min = std::min(range.min, std::pow(10.0, std::floor(std::log10(lowest))));
                if (const double highest = std::min(omegas_.back() * *lane.step, 1e6); highest > range.max)
                    range.max = std::pow(10.0, std::ceil(std::log10(highest)));
            }
        return range;
    }

    /// The first series are the lanes' curves, in order.
    Chart chart(Range range, bool logarithmic, const Quantity& quantity) const {
        Chart chart{.x = {.label = RichText::symbol("omega") + "·" + RichText::symbol("dt"),
                          .unit = "rad",
                          .logarithmic = logarithmic,
                          .range = range}};
        const std::vector<double> samples =
            samplesOver({std::max(range.min, 1e-6), range.max}, 300, logarithmic);
        const auto add = [&](Series series, const LaneView& lane, std::vector<double> x) {
            for (const double omegaStep : x)
                series.y.push_back(quantity(lane.response, omegaStep));
            series.x = std::move(x);
            chart.series.push_back(std::move(series));
        };
        for (const LaneView& lane : lanes_)
            add(lane.curve(), lane, samples);
        for (const LaneView& lane : lanes_)
            if (lane.step)
                add(lane.dots(), lane, timesStep(*lane.step));
        markModes(chart);
        return chart;
    }

private:
    std::vector<double> timesStep(double step) const {
        std::vector<double> products = omegas_;
        for (double& product : products)
            product *= step;
        return products;
    }

    void markModes(Chart& chart) const {
        if (std::ranges::none_of(lanes_, [this](const LaneView& lane) { return lane.step == step_; }))
            return;
        for (std::size_t i = 0; i < omegas_.size(); ++i)
            if (omegas_.size() <= mostNamedModes || i == 0 || i + 1 == omegas_.size())
                chart.marks.push_back(
                    {.x = omegas_[i] * step_, .label = FrequencyUnit::chosen().text(omegas_[i], 3)});
    }

    std::vector<LaneView> lanes_;
    double step_;
    std::vector<double> omegas_;
};

Chart distortionChart(const Setup& setup, bool logarithmic, const std::string& title,
                      const std::string& label, double (ModeDistortion::*measure)() const) {
    const ResponsePlot plot(setup);
    // Beyond π a step is longer than half a period, and the samples no longer show the mode.
    const Range range = logarithmic ? plot.covering({0.01, std::numbers::pi}) : Range{0, std::numbers::pi};
    Chart chart = plot.chart(range, logarithmic, [&](const ModeResponse& response, double omegaStep) {
        const double value = (response.of(Complex(0, 1), omegaStep).*measure)();
        return logarithmic ? std::abs(value) : 100 * value;
    });
    chart.title = title;
    if (logarithmic) {
        chart.y = {
            .label = "|" + label + "|", .logarithmic = true, .range = Range{1e-16, 10}, .floor = 1e-16};
        return chart;
    }
    chart.y = {.label = label, .unit = "%", .range = Range{-60, 60}};
    chart.marks.push_back({.y = 0.0});
    return chart;
}

std::string stableIntervalText(double limit) {
    if (limit == 0)
        return "always grows";
    return std::isinf(limit) ? "always stable" : "stable to " + roundedText(limit, 3);
}

} // namespace

Chart numericalDampingChart(const Setup& setup, bool logarithmic) {
    Chart chart = distortionChart(setup, logarithmic, "Numerical damping", "Added ratio",
                                  &ModeDistortion::numericalDampingRatio);
    chart.remark = logarithmic ? "zero is drawn on the floor" : "below zero, it feeds energy in";
    return chart;
}

Chart frequencyErrorChart(const Setup& setup, bool logarithmic) {
    Chart chart = distortionChart(setup, logarithmic, "Frequency error", "Relative error",
                                  &ModeDistortion::frequencyError);
    chart.remark = logarithmic ? "" : "below zero, the motion lags";
    return chart;
}

Chart spectralRadiusChart(const Setup& setup) {
    const ResponsePlot plot(setup);
    Chart chart = plot.chart(plot.covering({0.1, 100}), true, &ModeResponse::spectralRadius);
    for (const LaneView& lane : plot.lanes())
        chart.series[lane.position].legend =
            lane.label + ": " + stableIntervalText(lane.response.stableLimit());
    chart.title = "Growth in one step";
    chart.remark = "of an undamped oscillation";
    chart.y = {.label = "Spectral radius", .range = Range{0, 1.5}};
    chart.marks.push_back({.y = 1.0});
    return chart;
}

} // namespace oscilla::ui
