#include "ui/figure/analysis/mode_charts.h"

#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "ui/options/frequency_unit.h"

#include <algorithm>
#include <numbers>

namespace oscilla::ui {
namespace {

constexpr std::size_t maxChartedModes = 6;

RichText modeLegendName(const ModalView& view, std::size_t index) {
    const Mode& mode = view.basis.modes()[index];
    return "mode " + std::to_string(index + 1) + ", " +
           (mode.oscillates() ? FrequencyUnit::chosen().text(mode.naturalFrequency())
                              : "pole " + poleText(mode.pole));
}

std::vector<double> offsetsFrom(std::span<const double> origin, std::span<const double> state) {
    return columnOf(columnMatrix(state) - columnMatrix(origin), 0);
}

} // namespace

ModalView::ModalView(const LinearAnalysis& analysis)
    : model(analysis.setup.model), origin(analysis.linear.point.states),
      basis(analysis.linear.a, analysis.poles, shapeStates(*model), analysis.linear.tangent),
      energy(energyHessian(analysis.setup, analysis.linear.point)) {
    // A curved constraint stiffens the motion along it, which the potential alone does not show.
    if (const auto form = analysis.linear.tangent && energy
                              ? mechanicalFormOf(*model, analysis.linear.a, energy)
                              : std::nullopt)
        for (std::size_t i = 0; i < form->positions.size(); ++i)
            for (std::size_t j = 0; j < form->positions.size(); ++j)
                (*energy)(form->positions[i], form->positions[j]) = form->stiffness(i, j);
}

std::vector<double> ModalView::sharesOf(std::span<const double> state) const {
    const std::vector<double> deviation = offsetsFrom(origin, state);
    return energy ? basis.energyShares(deviation, *energy)
                  : basis.energyShares(deviation, Matrix::identity(state.size()));
}

std::vector<Complex> ModalView::coordinatesOf(std::span<const double> state) const {
    return basis.coordinatesOf(offsetsFrom(origin, state));
}

std::vector<double> ModalView::stateOf(std::span<const Complex> coordinates) const {
    return columnOf(columnMatrix(origin) + columnMatrix(basis.deviationOf(coordinates)), 0);
}

Chart modeShapeChart(const ModalView& view) {
    const std::vector<std::size_t> states = shapeStates(*view.model);
    Chart chart{"modes",
                "Mode shapes",
                {.label = "Degree of freedom", .whole = true},
                {.label = "Displacement", .range = Range{-1.15, 1.15}}};
    chart.x.range = Range{0.5, static_cast<double>(states.size()) + 0.5};
    for (std::size_t i = 0; states.size() <= 8 && i < states.size(); ++i)
        chart.marks.push_back(
            {.x = static_cast<double>(i + 1), .label = RichText::symbol(view.model->states[states[i]].name)});
    for (std::size_t k = 0; k < std::min(view.basis.modes().size(), maxChartedModes); ++k) {
        Series series{.name = modeLegendName(view, k),
                      .ink = Ink::lane(k),
                      .style = states.size() <= 40 ? Series::Style::LineAndDots : Series::Style::Line,
                      .dash = k};
        for (const std::size_t state : states) {
            series.x.push_back(static_cast<double>(series.x.size() + 1));
            series.y.push_back(view.basis.modes()[k].shape[state].real());
        }
        chart.series.push_back(std::move(series));
    }
    return chart;
}

Chart modalEnergyChart(const ModalView& view, const Recording& recording) {
    constexpr std::size_t maxRows = 1500;
    Chart chart{"modal-energy",
                view.energy ? "Share of the energy in each mode" : "Share of the motion in each mode",
                {RichText::symbol("t"), "s"},
                {"Share", "%", false, Range{0, 102}}};
    if (!view.basis.isComplete())
        throw MathError("two modes have merged here, so the motion can't be split among the modes");
    std::vector<std::vector<double>> states;
    for (const State& state : view.model->states) {
        const auto column = recording.find(state.name);
        if (!column)
            throw InputError(
                "this model has too many states for all to be recorded, which modal energy needs");
        states.push_back(recording.values(*column));
    }

    const std::vector<double> times = recording.values(0);
    std::vector<Series> all(view.basis.modes().size());
    std::vector<double> state(states.size());
    for (std::size_t row = 0; row < times.size(); row += 1 + times.size() / maxRows) {
        for (std::size_t i = 0; i < state.size(); ++i)
            state[i] = states[i][row];
        const std::vector<double> shares = view.sharesOf(state);
        for (std::size_t k = 0; k < all.size(); ++k) {
            all[k].x.push_back(times[row]);
            all[k].y.push_back(100 * shares[k]);
        }
    }
    std::vector<std::size_t> shown = indexRange(0, all.size());
    std::ranges::stable_sort(shown, std::greater(),
                             [&](std::size_t k) { return largestMagnitude(all[k].y); });
    shown.resize(std::min(shown.size(), maxChartedModes));
    std::ranges::sort(shown);
    for (const std::size_t k : shown)
        chart.series.push_back({.name = modeLegendName(view, k),
                                .x = all[k].x,
                                .y = all[k].y,
                                .ink = Ink::lane(chart.series.size()),
                                .dash = chart.series.size()});
    return chart;
}

} // namespace oscilla::ui
