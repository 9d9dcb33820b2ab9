#pragma once

#include "ui/figure/chart_catalogue.h"

namespace oscilla::ui {

std::vector<ChartKind> integratorChartKinds();

} // namespace oscilla::ui
