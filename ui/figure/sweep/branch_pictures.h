#pragma once

#include "core/analysis/branches/branch_diagram.h"
#include "core/analysis/sweep/sweep_result.h"
#include "ui/charts/chart.h"
#include "ui/figure/pinned_runs.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

/// `plan`, with what a picture of this sweep's one axis and measure needs.
BranchPlan picturedPlan(BranchPlan plan, const SweepPlan& sweep);

/// Whether the sweep's runs are driven, so that its branches are best started from a periodic motion.
bool suggestsOrbit(const Setup& setup, const std::string& variedName);

/// The plan's measure along each branch: solid where it is stable, dashed where not, with the special points
/// labelled. The diagram's plan must have a measure.
Chart branchChart(const BranchDiagram& diagram, bool isLogarithmic, FrequencyUnit unit);

/// Puts the runs of a sweep under the branches.
void addSweptRuns(Chart& chart, const SweepResult& result);
void addPinnedBranches(Chart& chart, const BranchDiagram& diagram, const PinStyle& style);

/// The multipliers of a point with the unit circle, or its poles.
Chart spectrumOfPoint(const BranchPoint& point, const std::string& name, FrequencyUnit unit);

} // namespace oscilla::ui
