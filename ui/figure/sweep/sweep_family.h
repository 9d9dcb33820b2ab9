#pragma once

#include "core/analysis/sweep/sweep_result.h"
#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// A pinned run's values, swept over the same range as the present ones.
struct PinnedSweep {
    std::size_t slot = 0;
    std::shared_ptr<const SweepResult> result;
};

/// Whether the plan's first picture has room for others. Two maps can't share their colours, but unstable
/// regions can overlap.
bool takesPinnedSweeps(const SweepPlan& plan);

/// The first of sweepPictures(), with the pinned sweeps drawn into it and named by what sets them apart.
Chart sweepFamilyPicture(const SweepResult& present, std::span<const PinnedSweep> pinned);

} // namespace oscilla::ui
