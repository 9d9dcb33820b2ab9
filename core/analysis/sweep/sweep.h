#pragma once

#include "core/analysis/sweep/sweep_result.h"
#include "core/base/progress.h"

namespace oscilla {

/// How a sweep is carried out. None of it changes a bit of any point's result.
struct SweepExecution {
    Shard shard;
    std::size_t threads = 0; ///< 0 for one a core.
    Progress progress;
    /// Called now and then on the calling thread, with what is known so far. May be empty.
    std::function<void(SweepResult)> preview;
};

/// Runs the setup's leading lane at every point, coarse to fine. Throws InputError for a bad plan; a run that
/// blows up is only marked.
SweepResult runSweep(const Setup& setup, const SweepPlan& plan, const SweepExecution& execution = {});

} // namespace oscilla
