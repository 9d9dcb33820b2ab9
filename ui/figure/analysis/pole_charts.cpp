#include "ui/figure/analysis/pole_charts.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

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

/// Gives the chart its axes: symmetric about the real one, and with the imaginary one always in view.
Chart asComplexPlane(Chart chart) {
    Range real{0, 0};
    double height = 0;
    for (const Series& series : chart.series) {
        real = {std::min(real.min, std::ranges::min(series.x)),
                std::max(real.max, std::ranges::max(series.x))};
        height = std::max(height, std::ranges::max(series.y));
    }
    const double width = real.max - real.min;
    const double margin = width > 0 ? 0.1 * width : height > 0 ? height : 1;
    height = height > 0 ? 1.25 * height : 4 * margin;
    chart.x = {.label = "Real part", .unit = "1/s", .range = Range{real.min - margin, real.max + margin}};
    chart.y = {.label = "Imaginary part", .unit = "rad/s", .range = Range{-height, height}};
    chart.marks = {{.x = 0.0}};
    return chart;
}

} // namespace

Chart poleZeroChart(std::span<const Complex> poles, std::span<const Complex> zeros,
                    const RichText& zerosName) {
    Chart chart{.id = "poles", .title = zeros.empty() ? "Poles" : "Poles and zeros"};
    std::vector<Complex> others;
    std::vector<Complex> growing;
    for (const Complex pole : poles)
        (pole.real() > 0 ? growing : others).push_back(pole);
    addRoots(chart, "poles", others, Series::Style::Crosses, {Ink::Role::Accent});
    addRoots(chart, "unstable poles", growing, Series::Style::Crosses, {Ink::Role::Danger});
    addRoots(chart, "zeros, " + zerosName, zeros, Series::Style::Rings, {Ink::Role::Good});
    return asComplexPlane(std::move(chart));
}

Chart closedLoopChart(std::span<const Complex> open, std::span<const Complex> closed,
                      std::span<const Complex> running) {
    Chart chart{.id = "closed-loop", .title = "Poles"};
    addRoots(chart, "open loop", open, Series::Style::Crosses, {Ink::Role::Muted});
    addRoots(chart, "closed loop", closed, Series::Style::Crosses, {Ink::Role::Accent});
    addRoots(chart, "with the running gain", running, Series::Style::Crosses, {Ink::Role::Warning});
    return asComplexPlane(std::move(chart));
}

} // namespace oscilla::ui
