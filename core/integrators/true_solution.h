#pragma once

#include "core/base/cloned.h"
#include "core/integrators/stepper.h"

#include <array>

namespace oscilla {

/// `exact` whenever it applies, which an edit can change. Otherwise DOP853 at a tight tolerance, or in a long
/// run Taylor's series where those prove cheaper. When a row takes many steps, Radau tries as many from
/// there, and the one that gets further goes on.
class TrueSolution final : public Stepper {
public:
    /// A quick estimate has tolerances that are `slack` times as wide, and spares the matrix exponential.
    explicit TrueSolution(double slack = 1);

    std::unique_ptr<Stepper> clone() const override { return std::make_unique<TrueSolution>(*this); }
    std::optional<Failure> step(System& system, const Stride& stride) override;
    void interpolate(System& system, double time, std::span<double> point) override {
        methods_[leader_]->interpolate(system, time, point);
    }
    bool isAdaptive() const override { return true; }

private:
    enum Kind { Explicit, Series, Implicit, Exponential };

    void lead(Kind kind);
    void weighSmoothMethods();
    void challenge(System& system, const Stride& stride);

    std::array<Cloned<Stepper>, 4> methods_;
    bool isEstimate_;
    Kind leader_ = Explicit;
    double countedFrom_ = 0;
    std::int64_t counted_ = 0;
    std::int64_t allowance_ = 0; ///< The steps that the leader may take within a row before it is challenged.

    /// Now and then Explicit and Series each lead for some steps, and their costs for the time gained are
    /// compared.
    struct Trial {
        std::int64_t dueAt =
            100'000; ///< In evaluations. At first they take about as long as compiling a series.
        int steps = 0;
        double startTime = 0;
        std::int64_t startCost = 0;
        double firstRate = 0;
    };
    Kind smooth_ = Explicit;
    Trial trial_;
};

} // namespace oscilla
