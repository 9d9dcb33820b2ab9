#pragma once

#include "ui/charts/chart_layout.h"

class QPainter;

namespace oscilla::ui {

void paintBars(QPainter& painter, const Chart& chart, const ChartLayout& layout);

/// The bar that is drawn at this pixel of the plot, if any is shown.
const Bar* barAt(QPointF pixel, const Chart& chart, const ChartLayout& layout);

} // namespace oscilla::ui
