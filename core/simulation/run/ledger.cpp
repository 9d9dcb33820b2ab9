#include "core/simulation/run/ledger.h"

#include "core/base/elementary/elementary.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

constexpr double mereRounding = 64 * std::numeric_limits<double>::epsilon();

/// The size of the terms whose rounding shows in the energy: |T| + |V| + Σ |x ∂E/∂x|. The sum is sampled
/// with two patterns of signs, which costs two evaluations however many states there are.
double energyMagnitude(ModelSystem& system, double time, std::span<const double> state) {
    constexpr double nudge = 1e-7;
    const ModelSystem::Observation here = system.observe(time, state);
    double magnitude = std::abs(here.kinetic) + std::abs(here.potential);
    std::vector<double> moved(state.size());
    for (const double frequency : {0.0, 2.4}) {
        for (std::size_t i = 0; i < state.size(); ++i)
            moved[i] = state[i] * (1 + nudge * elementary::cos(frequency * static_cast<double>(i)));
        if (const double change = std::abs(system.observe(time, moved).energy - here.energy);
            std::isfinite(change))
            magnitude += change / nudge;
    }
    return magnitude;
}

} // namespace

void Ledger::open(ModelSystem& system, double time, std::span<const double> point) {
    const std::span<const double> state = point.first(point.size() - 1);
    openingEnergy_ = system.observe(time, state).energy;
    openingWork_ = point.back();
    if (std::abs(openingEnergy_) > mereRounding * energyMagnitude(system, time, state) && !openedAtZero_)
        energyScale_ = std::max(energyScale_, std::abs(openingEnergy_));
    openedAtZero_ = energyScale_ == 0 && system.driven().energy;
    if (openedAtZero_)
        noteKinetic(system.observe(time, state).kinetic);
}

LedgerReading Ledger::read(const ModelSystem::Observation& observation, double work) const {
    double scale = std::max(energyScale_, largestWork_);
    if (const double kinetic = std::max(largestKinetic_, std::abs(observation.kinetic));
        openedAtZero_ && scale <= mereRounding * kinetic)
        scale = kinetic;
    const double missing = std::abs(observation.energy - openingEnergy_ - (work - openingWork_));
    return {observation.kinetic, observation.potential, observation.energy, work,
            scale > 0 ? missing / scale : 0};
}

} // namespace oscilla
