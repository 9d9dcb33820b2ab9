#pragma once

#include "core/integrators/fixed_step.h"

namespace oscilla {

/// Euler's step for velocities and first-order states; positions then move with the new velocities.
class SymplecticEuler final : public FixedStepper {
public:
    std::unique_ptr<Stepper> clone() const override { return std::make_unique<SymplecticEuler>(*this); }

private:
    std::string prepare(const System&) override { return {}; }

    bool formula(Probe& probe, const Stride& stride, std::span<const double> state,
                 std::span<double> next) override {
        const double power = probe.rates(stride.from, state, next.first(state.size()));
        for (std::size_t i = 0; i < state.size(); ++i)
            next[i] = state[i] + stride.step * next[i];
        for (const auto [position, velocity] : probe.system().outline().pairs)
            next[position] = state[position] + stride.step * next[velocity];
        next.back() = stride.step * power;
        return !probe.system().outline().hasConstraints ||
               probe.system().shake(stride.from, state, stride.step, next.first(state.size()));
    }
};

} // namespace oscilla
