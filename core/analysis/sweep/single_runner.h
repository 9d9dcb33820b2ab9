#pragma once

#include "core/analysis/sweep/sweep_equations.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/simulation/run/run.h"

namespace oscilla {

/// Runs points one at a time, with any integrator.
class SingleRunner {
public:
    SingleRunner(const Setup& setup, const SweepPlan& plan);

    /// Starts from `carried`, or from the setup's initial state if that is empty. In a plan with a direction,
    /// `carried` then becomes the state for the next point, or empty after a blow-up.
    PointResult run(const Setup& setup, std::vector<double>& carried, const Run::Budget& budget);

private:
    const SweepPlan& plan_;
    ModelSystem system_;
};

} // namespace oscilla
