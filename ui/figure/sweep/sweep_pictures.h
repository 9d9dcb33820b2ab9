#pragma once

#include "core/analysis/sweep/suggestions.h"
#include "core/analysis/sweep/sweep_result.h"
#include "ui/charts/chart.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

/// A chart of the section, then a curve or a map of each measure. The result must be of a whole sweep, not a
/// shard, but may be unfinished: a cell of a map that is not yet known shows its nearest coarser neighbour.
std::vector<Chart> sweepPictures(const SweepResult& result);

/// Whether the section is drawn against the first swept value, and not as a plane of its own columns.
bool isBifurcationDiagram(const SweepResult& result);

Axis sweptAxis(const Model& model, const SweepAxis& swept);
Axis measureAxis(const Model& model, const Measure& measure);

/// "u1.omega" as "u₁ ω", and any other name as a symbol.
RichText sweptSymbol(const std::string& name);

/// "u.frequency" for hertz and "u.omega" for rad/s, given either. Any other name stays.
std::string sweptNameIn(FrequencyUnit unit, const std::string& name);

/// suggestPlan(), with a drive's frequency in this unit.
SweepPlan suggestPlanIn(FrequencyUnit unit, const Setup& setup, SweepPicture picture);

} // namespace oscilla::ui
