#include "ui/figure/analysis/pole_charts.h"

#include "core/base/number_text.h"

#include <algorithm>
#include <numbers>

namespace oscilla::ui {

void addRoots(Chart& chart, const RichText& name, std::span<const Complex> roots, Series::Style style,
              Ink ink) {
    if (roots.empty())
        return;
    Series& series = chart.series.emplace_back(Series{.name = name, .ink = ink, .style = style});
    for (const Complex root : roots) {
        series.x.push_back(root.real());
        series.y.push_back(root.imag());
    }
}

Chart asComplexPlane(Chart chart, FrequencyUnit unit) {
    Range real{0, 0};
    double height = 0;
    for (Series& series : chart.series) {
        for (double& y : series.y)
            y = unit.fromOmega(y);
        real = {std::min(real.min, std::ranges::min(series.x)),
                std::max(real.max, std::ranges::max(series.x))};
        height = std::max(height, std::ranges::max(series.y));
    }
    const double width = real.max - real.min;
    const double margin = width > 0 ? 0.1 * width : height > 0 ? height : 1;
    height = height > 0 ? 1.25 * height : 4 * margin;
    chart.x = {.label = "Real part", .unit = "1/s", .range = Range{real.min - margin, real.max + margin}};
    chart.y = {.label = unit.hertz ? "Imaginary part / 2π" : "Imaginary part",
               .unit = unit.name(),
               .range = Range{-height, height}};
    chart.marks = {{.x = 0.0}};
    return chart;
}

Chart poleZeroChart(const LinearAnalysis& analysis, ChannelChoice channel, FrequencyUnit unit) {
    Chart chart{.id = "poles", .title = "Poles"};
    std::vector<Complex> others;
    std::vector<Complex> growing;
    for (const Complex pole : analysis.poles)
        (pole.real() > 0 && analysis.verdict.polesDecide() ? growing : others).push_back(pole);
    addRoots(chart, "poles", others, Series::Style::Crosses, {Ink::Role::Accent});
    addRoots(chart, "unstable poles", growing, Series::Style::Crosses, {Ink::Role::Danger});
    if (!analysis.model().inputs.empty()) {
        const NamedResponse response(analysis, channel);
        addRoots(chart, "zeros, " + response.name(), response.transfer.zeros(), Series::Style::Rings,
                 {Ink::Role::Good});
        if (!response.transfer.zeros().empty())
            chart.title = "Poles and zeros";
    }
    if (const std::size_t power = analysis.verdict.growthPower(); power > 0)
        chart.remark = "repeated: grows like " + powerOfTimeText(power);
    return asComplexPlane(std::move(chart), unit);
}

Chart unitCircleChart(const QString& id, const RichText& title) {
    constexpr int circlePoints = 120;
    Chart chart{.id = id,
                .title = title,
                .x = {.label = "Real part", .atLeast = Range{-1.2, 1.2}},
                .y = {.label = "Imaginary part", .atLeast = Range{-1.2, 1.2}},
                .equalScales = true};
    std::vector<Complex> circle;
    for (int k = 0; k <= circlePoints; ++k)
        circle.push_back(std::polar(1.0, 2 * std::numbers::pi * k / circlePoints));
    addRoots(chart, "unit circle", circle, Series::Style::Line, {Ink::Role::Muted});
    chart.series.back().inLegend = false;
    return chart;
}

Chart floquetChart(const Floquet& floquet) {
    Chart chart = unitCircleChart("floquet", "Floquet multipliers");
    chart.remark = "period " + roundedText(floquet.period) + " s";
    std::vector<Complex> others;
    std::vector<Complex> growing;
    const std::vector<Complex> multipliers = floquet.multipliers();
    for (std::size_t k = 0; k < multipliers.size(); ++k)
        (floquet.logs[k].real() > 0 ? growing : others).push_back(multipliers[k]);
    addRoots(chart, "multipliers", others, Series::Style::Crosses, {Ink::Role::Accent});
    addRoots(chart, "unstable", growing, Series::Style::Crosses, {Ink::Role::Danger});
    return chart;
}

} // namespace oscilla::ui
