#pragma once

#include "ui/figure/chart_catalogue.h"

namespace oscilla::ui {

/// The charts of a closed loop. Where the setup has no controller they take LQR with unit weights.
std::vector<ChartKind> controlChartKinds();

} // namespace oscilla::ui
