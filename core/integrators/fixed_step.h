#pragma once

#include "core/integrators/probe.h"

namespace oscilla {

/// What all fixed-step methods share: a step is tried aside, and kept only if it is finite.
class FixedStepIntegrator : public Integrator {
public:
    void restart() final { prepared_ = false; }
    std::optional<Failure> advance(System& system, const Stride& stride, std::span<double> state,
                                   double& work) final;
    Statistics statistics() const final { return statistics_; }

private:
    /// Called before the first step and after a restart. Returns why the method can't run, if it can't.
    virtual std::string prepare(const System& system) = 0;

    /// Writes the next state and returns the work done, or nothing if an equation could not be solved.
    virtual std::optional<double> step(Probe& probe, const Stride& stride, std::span<const double> state,
                                       std::span<double> next) = 0;

    Failure explain(System& system, const Stride& stride, std::span<const double> state, bool solved);

    bool prepared_ = false;
    std::vector<double> next_;
    Statistics statistics_;
};

/// The time of a stage. A stage at the end of the step falls exactly on the next row.
inline double stageTime(const Stride& stride, double node) {
    return node == 1 ? stride.to : stride.from + node * stride.step;
}

} // namespace oscilla
