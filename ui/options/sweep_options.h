#pragma once

#include "core/analysis/branches/branch_plan.h"
#include "ui/options/arguments.h"

// A sweep as the options that `sweep` and `plot` share, and back again.
namespace oscilla::ui {

std::vector<Option> sweepOptions();

/// `plan`, with each part that the options give replaced.
SweepPlan sweepPlanFrom(const Arguments& arguments, SweepPlan plan = {});
Arguments optionsFor(const SweepPlan& plan);

/// Those that `continue` and the chart of branches have beside --vary.
std::vector<Option> branchOptions();
/// The one --vary, which needs no count.
SweepAxis variedRange(const Arguments& arguments, std::size_t count = 2);
BranchPlan branchPlanFrom(const Arguments& arguments, const SweepAxis& range);
Arguments optionsFor(const BranchPlan& plan);

} // namespace oscilla::ui
