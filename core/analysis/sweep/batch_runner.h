#pragma once

#include "core/analysis/sweep/sweep_equations.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/base/progress.h"
#include "core/eval/batch_evaluator.h"

namespace oscilla {

/// Whether the runs of a plan can step together, and gain by it. This looks at the whole plan and never at a
/// shard, so every point is computed the same way wherever it is.
bool suitsBatches(const Setup& setup, const SweepPlan& plan);

/// Runs up to `batchWidth` points at once, with the whole explicit step as one tape.
class BatchRunner {
public:
    BatchRunner(const Setup& setup, const SweepPlan& plan);

    std::vector<PointResult> run(std::span<const Setup> setups, const Progress& progress);

private:
    std::vector<Expr> stepRoots(const Setup& setup);
    /// Returns the period of each run.
    std::vector<double> load(std::span<const Setup> setups);
    bool hasBlownUp(std::size_t run) const;
    std::span<double> disturbanceOf(std::size_t run);
    void storeDisturbance(std::size_t run);

    const SweepPlan& plan_;
    SweepEquations equations_;
    BatchEvaluator stepper_;
    BatchEvaluator prober_;
    std::vector<Batch> state_;
    std::vector<double> disturbance_;
};

} // namespace oscilla
