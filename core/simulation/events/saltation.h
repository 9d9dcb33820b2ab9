#pragma once

#include "core/simulation/events/transitions.h"

// A disturbance δ of the states, where the motion is not smooth. A state holds the states, and then δ.
namespace oscilla {

/// Takes δ across a cut. A disturbed motion meets the guard later by τ = -∇g·δ / g', so with the jump J(x,
/// t), δ⁺ = ∂J/∂x (δ + f⁻τ) + ∂J/∂t τ - f⁺τ. The derivative of J is found by making the jump from both sides.
class Saltation {
public:
    /// Keeps what is there just before the cut.
    Saltation(const Instant& instant, Transitions transitions, std::span<const char> fired);
    void apply(Instant& after, bool hasJumped);

private:
    double delay();
    std::optional<std::vector<double>> jumpedFrom(double share, std::span<const double> direction,
                                                  double delay, const Instant& after) const;

    ModelSystem system_;
    Transitions transitions_;
    std::vector<char> fired_;
    double time_;
    std::vector<double> state_;
    std::size_t count_;
};

/// Leaves of δ what keeps to the constraints.
void projectDisturbance(ModelSystem& system, double time, std::span<double> state);

} // namespace oscilla
