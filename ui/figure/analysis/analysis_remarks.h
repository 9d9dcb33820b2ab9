#pragma once

#include "core/analysis/linear/equilibrium/point_choice.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

inline constexpr const char* frozenPolesRemark = "frozen at t = 0; they don't decide stability";

/// Adds to a chart's small print.
void addRemark(Chart& chart, const RichText& remark);

/// A chart of the linearisation, with what that leaves out in its small print: a controller that is on, the
/// passing of time, or that the point moves.
Chart withAnalysisRemarks(Chart chart, const LinearAnalysis& analysis);

} // namespace oscilla::ui
