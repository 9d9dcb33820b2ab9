#pragma once

#include "core/analysis/sweep/run_summaries.h"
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
    void load(std::span<const Setup> setups);
    /// Repeats a step with a single run where that may find a sample of the section.
    void sampleSection(std::int64_t tick, RunSummaries& summaries);
    bool mayCross(std::size_t run, double step) const;
    bool hasBlownUp(std::size_t run) const;
    std::span<double> pointOf(const std::vector<Batch>& points, std::size_t run);

    const SweepPlan& plan_;
    ModelSystem system_;
    BatchEvaluator stepper_;
    BatchEvaluator prober_; ///< The probes, then a section's guard and its slope.
    std::vector<Batch> points_, earlierPoints_, probed_;
    std::array<Batch, 3> earlierGuard_; ///< The section's guard, its slope and its pace.
    std::vector<Run> singles_;
    std::vector<double> point_;
};

} // namespace oscilla
