#pragma once

#include "core/analysis/comparison/model_modes.h"
#include "core/analysis/comparison/stability_function.h"
#include "core/integrators/catalogue.h"

namespace oscilla {

/// A mode, and what a method makes of it.
struct ModeDistortion {
    Complex pole;     ///< λ.
    Complex apparent; ///< s = log(R)/dt, where R is the mode's eigenvalue of one step.

    double omega() const { return std::abs(pole); }
    double dampingRatio() const { return 0 - pole.real() / omega(); }
    /// The ratio that the method adds; negative where it feeds the mode. 0 within rounding.
    double numericalDampingRatio() const;
    /// Of the damped frequency, as a fraction; only for a mode that oscillates.
    double frequencyError() const { return apparent.imag() / pole.imag() - 1; }
};

/// How a method, at a fixed step, treats linear motion.
class ModeResponse {
public:
    ModeResponse(const Method& method, const MethodOptions& options);

    /// Of one mode on its own.
    ModeDistortion of(Complex pole, double step) const;

    /// Of each of a model's poles but those at 0. Splitting and Newmark methods can couple the modes, so for
    /// them the step of the whole linearisation is used, if the model is small.
    std::vector<ModeDistortion> of(const ModelModes& modes, double step) const;

    /// The largest |R| for an undamped oscillator, spurious roots included.
    double spectralRadius(double omegaStep) const;

    /// The ω·dt up to which an undamped oscillation does not grow: 0 if it always does, or infinity.
    double stableLimit() const;

    /// Only a Runge-Kutta method has one.
    const std::optional<StabilityFunction>& stabilityFunction() const { return function_; }

private:
    std::vector<Complex> stepFactors(const Matrix& a, const std::vector<StatePair>& pairs, double step) const;
    std::vector<Complex> loneFactors(Complex z) const;

    const Method* method_;
    MethodOptions options_;
    std::optional<StabilityFunction> function_;
};

} // namespace oscilla
