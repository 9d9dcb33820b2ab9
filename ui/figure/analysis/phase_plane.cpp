#include "ui/figure/analysis/phase_plane.h"

#include "core/analysis/linear/phase/phase_field.h"

#include <algorithm>
#include <deque>

namespace oscilla::ui {
namespace {

struct PhasePlaneKey {
    Setup setup;
    bool swapped = false; ///< The second state runs along x.
    Range x;
    Range y;

    bool operator==(const PhasePlaneKey&) const = default;
};

/// Holds the series and a margin, in coarse steps so that it seldom changes as an orbit grows.
Range roundRangeOver(const std::vector<Series>& all, std::vector<double> Series::*values) {
    Range range{INFINITY, -INFINITY};
    for (const Series& series : all)
        for (const double value : series.*values)
            if (series.fitted && std::abs(value) < 1e100)
                range = {std::min(range.min, value), std::max(range.max, value)};
    if (range.min > range.max)
        return {-1, 1};
    const double size = std::max(std::abs(range.min), std::abs(range.max));
    const double span = size > 1e-100 ? std::max(range.max - range.min, size / 2) : 2;
    const double step = std::exp2(std::round(std::log2(span / 4)));
    return {step * std::floor(range.min / step - 0.5), step * std::ceil(range.max / step + 0.5)};
}

/// The centres of `count` equal cells, over the range widened by `margin` of itself on both sides.
std::vector<double> cellCentres(Range range, int count, double margin = 0) {
    std::vector<double> centres;
    for (int i = 0; i < count; ++i)
        centres.push_back(std::lerp(range.min, range.max, -margin + (1 + 2 * margin) * (i + 0.5) / count));
    return centres;
}

Chart phasePlaneLayer(const PhasePlaneKey& key) {
    thread_local PhaseField field(key.setup);
    field.update(key.setup);
    const std::size_t xState = key.swapped ? 1 : 0;
    const std::size_t yState = 1 - xState;
    const auto stateAt = [&](double x, double y) {
        return key.swapped ? std::array{y, x} : std::array{x, y};
    };

    Chart layer;
    for (const double y : cellCentres(key.y, 11)) {
        for (const double x : cellCentres(key.x, 15)) {
            const auto rates = field.ratesAt(stateAt(x, y));
            layer.arrows.push_back({{x, y}, {rates[xState], rates[yState]}});
        }
    }
    for (const std::size_t state : {xState, yState}) {
        ContourLines lines =
            zeroContour([&](double x, double y) { return field.ratesAt(stateAt(x, y))[state]; },
                        cellCentres(key.x, 64, 0.01), cellCentres(key.y, 48, 0.011));
        if (!lines.x.empty())
            layer.series.push_back({.name = RichText::symbol(key.setup.model->states[state].name) +
                                            (field.isExact() ? "′ = 0" : "′ = 0, undriven"),
                                    .x = std::move(lines.x),
                                    .y = std::move(lines.y),
                                    .ink = {state == xState ? Ink::Role::Good : Ink::Role::Warning},
                                    .faint = true,
                                    .fitted = false});
    }
    const auto equilibria =
        field.equilibriaWithin(stateAt(key.x.min, key.y.min), stateAt(key.x.max, key.y.max));
    for (const Stability stability :
         {Stability::Stable, Stability::Marginal, Stability::Unstable, Stability::Undecided}) {
        Series points{.name = std::string(nameOf(stability)),
                      .ink = {stability == Stability::Unstable    ? Ink::Role::Danger
                              : stability == Stability::Undecided ? Ink::Role::Muted
                                                                  : Ink::Role::Text},
                      .style = stability == Stability::Stable ? Series::Style::Dots : Series::Style::Rings,
                      .fitted = false};
        for (const JudgedEquilibrium& equilibrium : equilibria) {
            if (equilibrium.verdict.stability == stability) {
                points.x.push_back(equilibrium.point.states[xState]);
                points.y.push_back(equilibrium.point.states[yState]);
            }
        }
        if (!points.x.empty())
            layer.series.push_back(std::move(points));
    }
    return layer;
}

} // namespace

void addPhasePlane(Chart& chart, const Setup& setup, std::string_view xName, std::string_view yName) {
    const auto xState = indexOf(setup.model->states, xName);
    const auto yState = indexOf(setup.model->states, yName);
    if (setup.model->states.size() != 2 || !xState || !yState || xState == yState ||
        (setup.controller && setup.controller->loop.remembers()))
        return;
    if (!chart.x.range)
        chart.x.range = roundRangeOver(chart.series, &Series::x);
    if (!chart.y.range)
        chart.y.range = roundRangeOver(chart.series, &Series::y);

    using Entry = std::pair<PhasePlaneKey, Chart>;
    thread_local std::deque<Entry> recent;
    const PhasePlaneKey key{setup, *xState == 1, *chart.x.range, *chart.y.range};
    auto entry = std::ranges::find(recent, key, &Entry::first);
    if (entry == recent.end()) {
        recent.resize(std::min<std::size_t>(recent.size(), 3));
        recent.emplace_front(key, phasePlaneLayer(key));
        entry = recent.begin();
    }
    chart.arrows = entry->second.arrows;
    chart.series.insert(chart.series.end(), entry->second.series.begin(), entry->second.series.end());
}

} // namespace oscilla::ui
