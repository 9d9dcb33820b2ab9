#pragma once

#include "core/analysis/branches/branch_diagram.h"
#include "core/base/progress.h"
#include "ui/figure/sweep/sweep_family.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

/// All that decides a sweep. What is swept is at the first point's values, so that moving it changes nothing.
struct SweepRequest {
    /// Throws InputError if the setup lacks what the plan varies.
    SweepRequest(Setup given, SweepPlan wanted, std::optional<BranchPlan> followed = {});

    bool isSameSweep(const SweepRequest& other) const {
        return setup == other.setup && plan == other.plan && branches == other.branches;
    }

    Setup setup;
    SweepPlan plan;
    std::optional<BranchPlan> branches; ///< To be drawn over the sweep.
    std::vector<std::string> notices;
    std::size_t slot = 0; ///< Of the pin that it is for, if any.
};

/// The sweeps of the present values and of the pinned runs, as far as they have come.
struct SweepPictureSoFar {
    std::shared_ptr<const SweepResult> result;
    std::vector<PinnedSweep> pinned;
    Chart chart;
    std::vector<std::string> warnings;
    /// In a picture of branches. `result` then has no points, and only says what was asked for.
    std::shared_ptr<const BranchDiagram> diagram{};
};

/// Sweeps the present values and then each pinned run's, and hands over the picture as it fills. Finished
/// sweeps in `earlier` are not done again. Unless it `keepsTimes`, each pinned run gets times to suit it.
void sweepFamily(const SweepRequest& present, const PinnedRuns& runs, bool keepsTimes,
                 const SweepPictureSoFar& earlier, const Progress& progress,
                 const std::function<void(SweepPictureSoFar)>& deliver);

/// Follows the branches of the present values, then of each pinned run, and then sweeps under them.
void followBranchFamily(const SweepRequest& present, const PinnedRuns& runs, FrequencyUnit unit,
                        const Progress& progress, const std::function<void(SweepPictureSoFar)>& deliver);

} // namespace oscilla::ui
