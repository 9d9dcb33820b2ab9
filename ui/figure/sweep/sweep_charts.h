#pragma once

#include "ui/figure/chart_catalogue.h"

namespace oscilla::ui {

/// resonance, bifurcation, poincare, lyapunov, sweep, stability-map and branches.
std::vector<ChartKind> sweepChartKinds();

} // namespace oscilla::ui
