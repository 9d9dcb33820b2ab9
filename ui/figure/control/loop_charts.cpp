#include "ui/figure/control/loop_charts.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "ui/charts/ticks.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/analysis/pole_charts.h"

#include <algorithm>
#include <numbers>

namespace oscilla::ui {
namespace {

constexpr const char* noLoopNotice = "Nothing comes back round the loop at the first actuator.";

Chart emptyPoleMap(const LinearLoop& loop, const QString& id, const RichText& title) {
    return loop.sample() > 0 ? unitCircleChart(id + " z", title + " in " + RichText::symbol("z"))
                             : Chart{.id = id, .title = title};
}

/// Moves the observer's poles out of `poles`. They stand apart only while the observer's model is the
/// plant's, so this takes all of them or none.
std::vector<Complex> takeObserverPoles(std::vector<Complex>& poles, std::span<const Complex> rates,
                                       double sample) {
    std::vector<Complex> rest = poles;
    std::vector<Complex> taken;
    for (const Complex rate : rates) {
        const Complex wanted = sample > 0 ? std::exp(rate * sample) : rate;
        const auto gap = [wanted](Complex pole) { return std::abs(pole - wanted); };
        const auto nearest = std::ranges::min_element(rest, {}, gap);
        if (nearest == rest.end() || gap(*nearest) > 1e-2 * gap(sample > 0 ? 1 : 0))
            return {};
        taken.push_back(*nearest);
        rest.erase(nearest);
    }
    poles = std::move(rest);
    return taken;
}

/// A short sample time crowds the poles about z = 1, so the view is of them and not of the whole circle.
void zoomToPoles(Chart& chart) {
    Series& circle = chart.series.front();
    circle.fitted = false;
    circle.x.clear();
    circle.y.clear();
    constexpr int halfCount = 200;
    for (int k = -halfCount; k <= halfCount; ++k) { // Densest at z = 1, to stay round at any zoom.
        const double angle = std::numbers::pi * std::pow(static_cast<double>(k) / halfCount, 3);
        circle.x.push_back(std::cos(angle));
        circle.y.push_back(std::sin(angle));
    }
    Range real{1, 1};
    double height = 0;
    for (const Series& series : chart.series)
        for (std::size_t i = 0; series.fitted && i < series.x.size(); ++i) {
            real = {std::min(real.min, series.x[i]), std::max(real.max, series.x[i])};
            height = std::max(height, series.y[i]);
        }
    const double size = std::max(real.max - real.min, 2 * height);
    const double room = size > 0 ? size / 12 : 1;
    chart.x.range = Range{real.min - room, real.max + room};
    chart.y.range = Range{-height - room, height + room};
}

void addClosedPoles(Chart& chart, const LinearLoop& loop, std::span<const Complex> observerRates = {}) {
    std::vector<Complex> others;
    std::vector<Complex> growing;
    for (const Complex pole : loop.poles())
        (poleAsRate(pole, loop.sample()).real() > 0 ? growing : others).push_back(pole);
    const std::vector<Complex> ofObserver = takeObserverPoles(others, observerRates, loop.sample());
    addRoots(chart, ofObserver.empty() ? "closed loop" : "controller", others, Series::Style::Crosses,
             {Ink::Role::Accent});
    addRoots(chart, "observer", ofObserver, Series::Style::Squares, {Ink::Role::Good});
    addRoots(chart, "unstable", growing, Series::Style::Crosses, {Ink::Role::Danger});
}

/// The points reach far beyond the poles, in search of margins. These are the ones worth a look.
std::span<const LoopPoint> shownPoints(const LoopResponse& response) {
    const std::vector<LoopPoint>& points = response.points;
    double low = 10 * points.front().omega;
    double high = points.back().omega / (response.endsAtNyquist ? 1 : 10);
    for (const auto& margin : {response.margins.gain, response.margins.phase})
        if (margin && margin->omega > 0) {
            low = std::min(low, margin->omega / 3);
            high = std::max(high, margin->omega * 3);
        }
    const auto first = std::ranges::lower_bound(points, low, {}, &LoopPoint::omega);
    return {first, std::ranges::upper_bound(first, points.end(), high, {}, &LoopPoint::omega)};
}

template <class Value>
void addAgainstFrequency(Chart& chart, const LoopResponse& response, FrequencyUnit unit, Series look,
                         Value value) {
    const std::span<const LoopPoint> points = shownPoints(response);
    look.x = listOf(points, [&](const LoopPoint& point) { return unit.fromOmega(point.omega); });
    look.y = listOf(points, value);
    chart.x = {RichText::symbol(unit.variable()), unit.name(), true, Range{look.x.front(), look.x.back()}};
    chart.series.push_back(std::move(look));
}

Chart loopTransient(const LoopStep& step, const Model& model, Chart chart, const RichText& source) {
    const std::vector<Quantity> targets = responseTargets(model);
    const Quantity& target = targets[*indexOf(targets, step.target)];
    if (step.response.time.empty()) {
        chart.notice =
            "In the linearisation " + source + " does not reach " + RichText::symbol(step.target) + ".";
        return chart;
    }
    chart = transientChart(std::move(chart), target, step.response, step.response.step);
    const auto& measures = step.response.measures;
    if (!measures) {
        chart.remark = "does not settle";
        return chart;
    }
    markStepMeasures(chart, *measures);
    chart.remark = "ends at " + typesetNumber(measures->finalValue, 3);
    if (measures->finalValue == 0)
        chart.marks.push_back({measures->peakTime,
                               measures->peak,
                               "peak " + typesetNumber(measures->peak, 3),
                               {Ink::Role::Text}});
    else if (measures->riseTime)
        addRemark(chart, "rises in " + roundedText(*measures->riseTime, 3) + " s");
    return chart;
}

} // namespace

Chart closedLoopChart(const LinearLoop& loop, std::span<const Complex> observerRates) {
    Chart chart = emptyPoleMap(loop, "closed-loop", "Poles");
    addRoots(chart, "open loop", loop.openPoles(), Series::Style::Crosses, {Ink::Role::Muted});
    addClosedPoles(chart, loop, observerRates);
    if (loop.sample() > 0) {
        zoomToPoles(chart);
        return chart;
    }
    chart = asComplexPlane(std::move(chart), FrequencyUnit::chosen());
    // Real poles need room too, to be dragged off their axis.
    const double width = chart.x.range->max - chart.x.range->min;
    const double height = std::max(chart.y.range->max, FrequencyUnit::chosen().fromOmega(width / 2));
    chart.y.range = Range{-height, height};
    return chart;
}

Chart rootLocusChart(const LinearLoop& loop, const Progress& progress) {
    Chart chart = emptyPoleMap(loop, "root-locus", "Root locus");
    const auto paths = rootLocus(loop, progress);
    if (paths.empty())
        return {.id = chart.id, .title = chart.title, .notice = noLoopNotice};
    addRoots(chart, "no gain", listOf(paths, [](const auto& path) { return path.front(); }),
             Series::Style::Crosses, {Ink::Role::Muted});
    addClosedPoles(chart, loop);
    const FrequencyUnit unit = loop.sample() > 0 ? FrequencyUnit() : FrequencyUnit::chosen();
    if (loop.sample() == 0) {
        chart = asComplexPlane(std::move(chart), unit);
        Range& real = *chart.x.range;
        const double room = (real.max - real.min) / 4;
        real = {real.min - room, real.max + room};
        const double height = std::max(1.3 * chart.y.range->max, unit.fromOmega(1.5 * room));
        chart.y.range = Range{-height, height};
    }
    Series locus{.name = "up to 100 × the gain", .ink = {Ink::Role::Good}, .fitted = false};
    for (const std::vector<Complex>& path : paths) {
        for (const Complex pole : path) {
            locus.x.push_back(pole.real());
            locus.y.push_back(unit.fromOmega(pole.imag()));
        }
        locus.x.push_back(NAN);
        locus.y.push_back(NAN);
    }
    chart.series.insert(chart.series.begin(), std::move(locus));
    return chart;
}

Chart loopGainChart(const LoopResponse& response, FrequencyUnit unit, bool inDecibels) {
    Chart chart{inDecibels ? "loop-gain dB" : "loop-gain",
                "Loop gain",
                {},
                {"Gain", inDecibels ? "dB" : "", !inDecibels}};
    if (response.points.empty()) {
        chart.notice = noLoopNotice;
        return chart;
    }
    const auto shown = [&](double ratio) { return inDecibels ? 20 * std::log10(ratio) : ratio; };
    const auto add = [&](const char* name, Ink ink, std::size_t dash, Complex (*of)(Complex)) {
        addAgainstFrequency(chart, response, unit, {.name = name, .ink = ink, .dash = dash},
                            [&](const LoopPoint& point) { return shown(std::abs(of(point.value))); });
    };
    add("loop", {Ink::Role::Accent}, 0, [](Complex l) { return l; });
    add("sensitivity", {Ink::Role::Warning}, 1, [](Complex l) { return 1.0 / (1.0 + l); });
    add("complement", {Ink::Role::Good}, 2, [](Complex l) { return l / (1.0 + l); });
    const auto [least, most] = std::ranges::minmax(chart.series[0].y);
    chart.y.range =
        Range{std::clamp(least, shown(1e-3), shown(0.1)), std::clamp(most, shown(10), shown(1e3))};
    chart.marks.push_back({.y = shown(1)});
    const auto& margin = response.margins.gain;
    const RichText words =
        !margin ? "no gain margin"
                : "margin " + typesetNumber(shown(margin->value), 3) + (inDecibels ? " dB" : "");
    if (margin && margin->omega > 0)
        chart.marks.push_back(
            {unit.fromOmega(margin->omega), shown(1 / margin->value), words, {Ink::Role::Text}});
    else
        chart.remark = words + (margin ? " at 0 " + unit.name() : "");
    return chart;
}

Chart loopPhaseChart(const LoopResponse& response, FrequencyUnit unit) {
    Chart chart{"loop-phase", "Loop phase", {}, {"Phase", "°"}};
    if (response.points.empty()) {
        chart.notice = noLoopNotice;
        return chart;
    }
    addAgainstFrequency(chart, response, unit,
                        {.name = "Phase", .ink = {Ink::Role::Accent}, .inLegend = false}, &LoopPoint::phase);
    double critical = -180;
    if (const auto& margin = response.margins.phase) {
        const double near =
            std::ranges::lower_bound(response.points, margin->omega, {}, &LoopPoint::omega)->phase;
        critical += 360 * std::round((near - margin->value - critical) / 360);
        chart.marks.push_back({unit.fromOmega(margin->omega),
                               critical + margin->value,
                               "margin " + typesetNumber(margin->value, 3) + "°",
                               {Ink::Role::Text}});
    } else {
        chart.remark = "no phase margin";
    }
    chart.marks.push_back({.y = critical});
    chart.y.atLeast = Range{critical - 20, critical + 20};
    return chart;
}

Chart nyquistChart(const LoopResponse& response) {
    if (response.points.empty())
        return {.id = "nyquist", .title = "Nyquist", .notice = noLoopNotice};
    Chart chart = unitCircleChart("nyquist", "Nyquist");
    chart.series[0].faint = true;
    std::vector<Complex> values = listOf(response.points, &LoopPoint::value);
    // Far from -1 the curve says little, and an integrator takes it to infinity.
    double reach = 1.5;
    for (const Complex value : values)
        reach = std::max(reach, 1.1 * std::min(std::abs(value), 3.0));
    chart.x.atLeast = chart.y.atLeast = Range{-reach, reach};
    addRoots(chart, RichText::symbol("omega") + " > 0", values, Series::Style::Line, {Ink::Role::Accent});
    chart.series.back().fitted = false;
    for (Complex& value : values)
        value = std::conj(value);
    addRoots(chart, RichText::symbol("omega") + " < 0", values, Series::Style::Line, {Ink::Role::Muted});
    chart.series.back().fitted = false;
    chart.series.back().dash = 1;
    chart.marks.push_back({-1.0, 0.0, "−1", {Ink::Role::Danger}});
    return chart;
}

Chart referenceStepChart(const LoopStep& step, const Model& model) {
    const RichText source = RichText::symbol(step.source + "_ref");
    return loopTransient(step, model, {"loop-step", "Step of " + source}, source);
}

Chart disturbanceChart(const LoopStep& step, const Model& model) {
    const RichText source = RichText::symbol(step.source);
    return loopTransient(step, model, {"disturbance", "Step added to " + source}, source);
}

Chart withLoopRemarks(Chart chart, const LinearLoop& loop) {
    if (!loop.doubt().empty())
        addRemark(chart, loop.variesInTime() ? frozenPolesRemark : "they don't decide stability");
    return chart;
}

} // namespace oscilla::ui
