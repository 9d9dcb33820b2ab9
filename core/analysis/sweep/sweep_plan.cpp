#include "core/analysis/sweep/sweep_plan.h"

#include "core/base/short_decimal.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oscilla {

double SweepAxis::at(std::size_t index) const {
    if (index == 0 || index + 1 == count)
        return index == 0 ? from : to;
    const auto done = static_cast<double>(index), all = static_cast<double>(count - 1);
    if (logarithmic) {
        const double value = from * std::pow(to / from, done / all);
        return shortDecimalNear(value, value * (1 + std::abs(std::log(to / from))));
    }
    // So that 0:1:11 gives 0.3 and not 0.30000000000000004.
    const double first = from / all * (all - done), second = to / all * done;
    const double terms = std::abs(first) + std::abs(second);
    return std::abs(first + second) < 1e-15 * terms ? 0 : shortDecimalNear(first + second, terms);
}

std::span<const MeasureKind> measureKinds() {
    using enum Measure::Kind;
    static constexpr MeasureKind kinds[] = {
        {Max, "max", "Maximum"},
        {Min, "min", "Minimum"},
        {Rms, "rms", "RMS"},
        {Final, "final", "Final value"},
        {Mean, "mean", "Mean"},
        {Amplitude, "amplitude", "Amplitude"},
        {Peak, "peak", "Peak"},
        {Lyapunov, "lyapunov", "Largest Lyapunov exponent", false},
        {Stability, "stability", "Linear growth rate", false},
        {ClosedStability, "closed-stability", "Closed-loop growth rate", false},
    };
    return kinds;
}

std::string_view nameOf(Direction direction) {
    return std::array{"none", "up", "down", "both"}[static_cast<std::size_t>(direction)];
}

std::size_t SweepPlan::pointCount() const {
    std::size_t count = 1;
    for (const SweepAxis& axis : axes)
        count *= axis.count;
    return count;
}

std::vector<std::size_t> SweepPlan::indicesAt(std::size_t point) const {
    std::vector<std::size_t> indices(axes.size());
    for (std::size_t i = axes.size(); i-- > 0; point /= axes[i].count)
        indices[i] = point % axes[i].count;
    return indices;
}

std::vector<double> SweepPlan::valuesAt(std::size_t point) const {
    std::vector<double> values;
    for (const std::size_t index : indicesAt(point))
        values.push_back(axes[values.size()].at(index));
    return values;
}

std::vector<Direction> SweepPlan::passes() const {
    return direction == Direction::Both ? std::vector{Direction::Up, Direction::Down}
                                        : std::vector{direction};
}

bool SweepPlan::has(Measure::Kind kind) const {
    return std::ranges::find(measures, kind, &Measure::kind) != measures.end();
}

bool SweepPlan::needsRuns() const {
    return section || !std::ranges::all_of(measures, &Measure::isOfStability);
}

} // namespace oscilla
