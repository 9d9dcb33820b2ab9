#pragma once

#include "core/base/progress.h"
#include "core/simulation/setup.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// Error against step, with each lane's measured order in the legend.
Chart convergenceChart(const Setup& setup, const Progress& progress);

/// Error against evaluations, or against time.
Chart workPrecisionChart(const Setup& setup, bool againstTime, const Progress& progress);

} // namespace oscilla::ui
