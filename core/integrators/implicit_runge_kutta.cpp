#include "core/integrators/implicit_runge_kutta.h"

#include <algorithm>

namespace oscilla {

Matrix implicitBlock(const Tableau& tableau) {
    const std::size_t first = tableau.a[0].empty() ? 1 : 0;
    const std::size_t size = tableau.b.size() - first;
    Matrix block(size, size);
    for (std::size_t i = 0; i < size; ++i)
        for (std::size_t j = 0; j < size; ++j)
            block(i, j) = tableau.a[first + i][first + j];
    return block;
}

ImplicitRungeKutta::ImplicitRungeKutta(const Tableau& tableau)
    : tableau_(&tableau), solver_(implicitBlock(tableau), 100) {
    const Matrix block = implicitBlock(tableau);
    const auto weights = std::span(tableau.b).last(block.rows());
    incrementWeights_.assign(weights.begin(), weights.end());
    Lu(transposed(block)).solve(incrementWeights_);
    times_.resize(block.rows());
}

std::string ImplicitRungeKutta::prepare(const System& system) {
    increments_.resize(times_.size() * system.structure().stateCount);
    base_.resize(times_.size() < tableau_->b.size() ? increments_.size() : 0);
    return solver_.prepare(system.structure());
}

bool ImplicitRungeKutta::formula(Probe& probe, const Stride& stride, std::span<const double> state,
                                 std::span<double> next) {
    const std::size_t count = state.size();
    const std::size_t first = tableau_->b.size() - times_.size();
    double power = 0;
    if (first > 0) {
        power = tableau_->b[0] * probe.rates(stride.from, state, next.first(count));
        for (std::size_t stage = 0; stage < times_.size(); ++stage)
            for (std::size_t i = 0; i < count; ++i)
                base_[stage * count + i] = stride.step * (tableau_->a[first + stage][0] * next[i]);
    }
    for (std::size_t stage = 0; stage < times_.size(); ++stage)
        times_[stage] = stageTime(stride, tableau_->c[first + stage]);
    std::ranges::fill(increments_, 0.0);
    if (!solver_.solve(probe, {state, times_, base_, stride.step, stride.step}, increments_))
        return false;

    for (std::size_t i = 0; i < count; ++i) {
        double change = 0;
        for (std::size_t stage = 0; stage < times_.size(); ++stage)
            change += incrementWeights_[stage] * increments_[stage * count + i];
        next[i] = state[i] + change;
    }
    for (std::size_t stage = 0; stage < times_.size(); ++stage)
        power += tableau_->b[first + stage] * solver_.powers()[stage];
    next.back() = stride.step * power;
    return true;
}

} // namespace oscilla
