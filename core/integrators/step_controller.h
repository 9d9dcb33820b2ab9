#pragma once

#include "core/integrators/adaptive_scheme.h"

namespace oscilla {

/// Chooses the steps of every adaptive method from their errors, each given over the tolerance.
class StepController {
public:
    StepController(int errorOrder, bool prefersSteadyStep)
        : exponent_(1.0 / errorOrder), prefersSteadyStep_(prefersSteadyStep) {}

    /// Guesses a first step from the slope and from its change over a small Euler step, within `room`.
    void begin(Probe& probe, const SmoothPiece& piece, double room, std::span<const double> state,
               std::span<const double> slope, const MethodOptions& options);

    double step() const { return step_; }
    void accept(double step, double error);
    void reject(double step, double error);

private:
    double exponent_;
    bool prefersSteadyStep_;
    double step_ = 0;
    double lastLogError_ = 0;
    bool justRejected_ = false;
    std::vector<double> point_, change_;
};

} // namespace oscilla
