#pragma once

#include "core/analysis/branches/branch_diagram.h"
#include "core/base/progress.h"

namespace oscilla {

/// followBranches() from the plan's first value alone: the first branch, then those born on it, eldest first.
BranchDiagram followFromFirstValue(const Setup& setup, const BranchPlan& plan, const Progress& progress,
                                   const std::function<void(const BranchDiagram&)>& preview = {});

} // namespace oscilla
