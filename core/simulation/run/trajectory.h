#pragma once

#include "core/integrators/integrator.h"

namespace oscilla {

/// A state with the integrator that moves it. Unlike the integrator alone, it can be copied.
struct Trajectory {
    Trajectory() = default;
    Trajectory(const Trajectory& other)
        : state(other.state), integrator(other.integrator ? other.integrator->clone() : nullptr) {}
    Trajectory(Trajectory&&) = default;
    Trajectory& operator=(const Trajectory& other) { return *this = Trajectory(other); }
    Trajectory& operator=(Trajectory&&) = default;

    std::vector<double> state;
    std::unique_ptr<Integrator> integrator;
};

} // namespace oscilla
