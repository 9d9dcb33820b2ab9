#pragma once

#include "ui/charts/chart_layout.h"

namespace oscilla::ui {

/// Has a QChart draw the grid, the axes and their labels. Only the UI thread may call it.
void paintAxes(QPainter& painter, const ChartLayout& layout);

} // namespace oscilla::ui
