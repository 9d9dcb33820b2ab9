#pragma once

#include "ui/charts/chart_layout.h"

namespace oscilla::ui {

/// Washes the part of a field that is at most zero, and outlines it, by marching squares.
void paintRegion(QPainter& painter, const Field& field, const ChartLayout& layout);

} // namespace oscilla::ui
