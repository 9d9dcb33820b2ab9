#pragma once

#include "core/analysis/branches/families/solution_family.h"
#include "core/base/progress.h"

namespace oscilla {

struct Trace {
    std::vector<Solution> solutions;
    BranchEnd end;
};

struct TraceOptions {
    std::optional<BranchPoint> birth; ///< Where the branch began, if that is not its first solution.
    Progress progress;
    /// For a family that lies at one value: whether this solution is the last one wanted.
    std::function<bool(const Solution&)> isFarEnough;
};

/// Follows a branch by its arclength from a corrected solution, the way that its tangent points.
Trace traceFrom(SolutionFamily& family, Solution first, const TraceOptions& options);

/// The first solution of the branch that is born at `birth` along its tangent, which need only be roughly
/// right.
std::optional<Solution> leaveBirth(SolutionFamily& family, Solution birth);

} // namespace oscilla
