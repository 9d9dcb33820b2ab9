#pragma once

#include "core/integrators/step_controller.h"

namespace oscilla {

/// Drives an adaptive scheme from jump to jump of the signals, and reads the rows from its dense output, so
/// that its steps do not depend on where the rows fall.
class AdaptiveIntegrator final : public Integrator {
public:
    AdaptiveIntegrator(std::unique_ptr<AdaptiveScheme> scheme, const MethodOptions& options);

    std::unique_ptr<Integrator> clone() const override { return std::make_unique<AdaptiveIntegrator>(*this); }
    void restart() override { started_ = false; }
    std::optional<Failure> advance(System& system, const Stride& stride, std::span<double> state,
                                   double& work) override;
    Statistics statistics() const override { return statistics_; }

    /// The same, but gives up with TooManySteps after this many attempts. Another call for the same stride
    /// goes on from where it stopped.
    std::optional<Failure> advanceWithin(std::int64_t attempts, System& system, const Stride& stride,
                                         std::span<double> state, double& work);

    /// Whether, having given up, it could not finish at its pace of `attempts` since `earlier`.
    bool hopeless(const Stride& stride, double earlier, std::int64_t attempts) const;
    double time() const { return piece_.origin + elapsed_; }

    /// How many attempts make a moment's work on this system.
    static std::int64_t patience(const System& system);

private:
    struct OwnedScheme : std::unique_ptr<AdaptiveScheme> {
        explicit OwnedScheme(std::unique_ptr<AdaptiveScheme> scheme) : unique_ptr(std::move(scheme)) {}
        OwnedScheme(const OwnedScheme& other) : unique_ptr(other->clone()) {}
    };

    std::optional<Failure> beginPiece(Probe& probe, double origin, double limit);
    std::optional<Failure> attemptStep(Probe& probe, double limit);
    Failure explainUnderflow(Probe& probe, const TrialStep& step);

    OwnedScheme scheme_;
    MethodOptions options_;
    StepController controller_;
    Statistics statistics_;
    bool started_ = false;
    SmoothPiece piece_;
    double jump_ = 0;
    double elapsed_ = 0;
    double reportedWork_ = 0;
    TrialStep taken_;
    std::vector<double> previous_, current_, scratch_; ///< The states, then the work since the restart.
};

} // namespace oscilla
