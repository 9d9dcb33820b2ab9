#pragma once

#include "core/analysis/branches/families/solution_family.h"

namespace oscilla {

/// Looks at a branch as it grows, for the signs that it is about to end inside the range.
class EndWatch {
public:
    /// `start` is where the branch began, to which it may come back.
    EndWatch(const SolutionFamily& family, BranchPoint start, bool mayKeepValue)
        : family_(family), start_(std::move(start)), mayKeepValue_(mayKeepValue) {}

    /// Call it after each new solution, which was a step of this length from the one before.
    std::optional<BranchEnd> look(std::span<const Solution> solutions, double step);
    /// A step that stops well short of the place where a shrinking orbit would vanish or halve.
    double longestStep() const { return 0.6 * wayLeft_; }

private:
    bool passesStart(const Solution& a, const Solution& b, double step);
    std::optional<BranchEnd> lookAtShrinking(std::span<const Solution> solutions, double step);
    /// The first of the latest solutions that all have one value, to this share of its scale.
    const Solution& stalledSince(std::span<const Solution> solutions, double share) const;
    std::optional<double> valueOfEndlessPeriod(std::span<const Solution> solutions) const;

    const SolutionFamily& family_;
    BranchPoint start_;
    bool mayKeepValue_;
    double farthest_ = 0; ///< From the start.
    double gap_ = 0;      ///< Between the halves of the last orbit.
    double widestGap_ = 0;
    double wayLeft_ = HUGE_VAL;
};

} // namespace oscilla
