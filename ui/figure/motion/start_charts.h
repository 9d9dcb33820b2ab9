#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

// Charts of what a run's starts show together.
namespace oscilla::ui {

Chart separationChart(const Frame& frame);
Chart areaChart(const Frame& frame);

/// "×1.52", or why there is no number.
RichText areaText(double ratio);

} // namespace oscilla::ui
