#pragma once

#include "core/base/cloned.h"
#include "core/integrators/step_controller.h"
#include "core/integrators/stepper.h"

#include <cmath>

namespace oscilla {

/// Chooses the steps of an adaptive scheme, from jump to jump of the signals. They do not depend on where
/// the rows fall, but a step that is longer than the stride's feature width is checked at spots inside it.
class AdaptiveStepper final : public Stepper {
public:
    AdaptiveStepper(std::unique_ptr<AdaptiveScheme> scheme, const MethodOptions& options);

    std::unique_ptr<Stepper> clone() const override { return std::make_unique<AdaptiveStepper>(*this); }
    std::optional<Failure> step(System& system, const Stride& stride) override;
    void interpolate(System& system, double time, std::span<double> point) override;
    bool isAdaptive() const override { return true; }
    double toleranceAt(double value) const override {
        return options_.atol + options_.rtol * std::abs(value);
    }

private:
    std::optional<Failure> beginPiece(Probe& probe, double limit);
    std::optional<Failure> checkPace(const System& system, const Stride& stride);
    Failure explainUnderflow(Probe& probe, const TrialStep& step);

    Cloned<AdaptiveScheme> scheme_;
    MethodOptions options_;
    StepController controller_;
    bool isControlled_; ///< The controller chooses the steps, and not the scheme.
    bool hasConstraints_ = false;
    bool mayHideFeatures_ = false;
    double wanted_ = 0;
    SmoothPiece piece_;
    double jump_ = 0;
    double elapsed_ = 0;
    TrialStep taken_;
    std::int64_t attempts_ = 0; ///< Since `pacedFrom_`.
    double pacedFrom_ = 0;
};

} // namespace oscilla
