#pragma once

#include "core/analysis/sweep/sweep_result.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// Outlines where the chart's field of growth rates is above 0, or says that it nowhere is.
void outlineUnstableRegion(Chart& chart, const SweepResult& result);

/// Small print on what the measure `stability` rests on, and where it has no value.
void remarkOnStability(Chart& chart, const SweepResult& result);

} // namespace oscilla::ui
