#pragma once

#include "ui/charts/chart_layout.h"

namespace oscilla::ui {

/// Each label takes the first place beside its mark that is inside the plot and free of other labels.
void paintMarks(QPainter& painter, const std::vector<Mark>& marks, const ChartLayout& layout);
void paintArrows(QPainter& painter, const std::vector<Arrow>& arrows, const ChartLayout& layout);
void paintBars(QPainter& painter, const std::vector<Bar>& bars, const ChartLayout& layout);

} // namespace oscilla::ui
