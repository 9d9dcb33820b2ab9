#pragma once

#include "core/analysis/sweep/sweep_plan.h"
#include "ui/options/arguments.h"

// A sweep as the options that `sweep` and `plot` share, and back again.
namespace oscilla::ui {

std::vector<Option> sweepOptions();

/// `plan`, with each part that the options give replaced.
SweepPlan sweepPlanFrom(const Arguments& arguments, SweepPlan plan = {});
Arguments optionsFor(const SweepPlan& plan);

} // namespace oscilla::ui
