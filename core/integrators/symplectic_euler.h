#pragma once

#include "core/integrators/fixed_step.h"

namespace oscilla {

/// Euler's step for velocities and first-order states; positions then move with the new velocities.
class SymplecticEuler final : public FixedStepIntegrator {
public:
    std::unique_ptr<Integrator> clone() const override { return std::make_unique<SymplecticEuler>(*this); }

private:
    std::string prepare(const System&) override { return {}; }

    std::optional<double> step(Probe& probe, const Stride& stride, std::span<const double> state,
                               std::span<double> next) override {
        const double power = probe.rates(stride.from, state, next);
        for (std::size_t i = 0; i < state.size(); ++i)
            next[i] = state[i] + stride.step * next[i];
        for (const auto [position, velocity] : probe.system().structure().pairs)
            next[position] = state[position] + stride.step * next[velocity];
        return stride.step * power;
    }
};

} // namespace oscilla
