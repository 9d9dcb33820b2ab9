#pragma once

#include "core/analysis/sweep/sweep_plan.h"

namespace oscilla {

/// Points for one thread to run, together or one after another.
struct SweepTask {
    std::size_t pass = 0;
    std::vector<std::size_t> points;
};

/// The points from `first` up to `last`.
struct PointRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// For each of the plan's passes, the points that fall to a shard.
std::vector<PointRange> shardRanges(const SweepPlan& plan, const Shard& shard);

/// The points from `first` up to `last` in groups of `groupSize`, coarse to fine: a point whose indices are
/// all multiples of 2ⁿ comes before any whose indices are not.
std::vector<SweepTask> coarseToFine(const SweepPlan& plan, std::size_t first, std::size_t last,
                                    std::size_t groupSize);

/// For a plan with a direction: each line of points from its start, for as far as it has any in the
/// range of its pass.
std::vector<SweepTask> continuations(const SweepPlan& plan, std::span<const PointRange> ranges);

} // namespace oscilla
