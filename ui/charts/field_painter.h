#pragma once

#include "ui/charts/chart_layout.h"

namespace oscilla::ui {

/// The field that the chart's colour bar explains, if it has one.
const Field* colouredField(const Chart& chart);

/// The coordinates at the two ends of a field's colours.
Range colorRangeOf(const Field& field);

void paintField(QPainter& painter, const Field& field, const ChartLayout& layout);
void paintColorBar(QPainter& painter, const Field& field, const ChartLayout& layout);

} // namespace oscilla::ui
