#pragma once

#include "ui/figure/chart_catalogue.h"

namespace oscilla::ui {

/// Poles and zeros, responses, modes, the spectrum, the phase plane and the closed loop.
std::vector<ChartKind> analysisChartKinds();

} // namespace oscilla::ui
