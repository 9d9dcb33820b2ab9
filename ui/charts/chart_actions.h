#pragma once

#include "ui/charts/chart_view.h"

namespace oscilla::ui {

/// Gives a view its context menu: copy, save as a picture, save the numbers, reset the view.
void addChartActions(ChartView& view);

} // namespace oscilla::ui
