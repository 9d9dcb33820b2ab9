#pragma once

#include "ui/charts/chart_layout.h"

// The one way a chart is drawn, to the screen and to files.
namespace oscilla::ui {

/// What seldom changes: titles, legend, axes, fields, arrows and still series. Only the UI thread may call
/// it.
void paintBackdrop(QPainter& painter, const Chart& chart, const ChartLayout& layout);

/// What moves: series, bars, marks and the legend's readings. Any thread may call it.
void paintContent(QPainter& painter, const Chart& chart, const ChartLayout& layout);

/// Whether two charts have the same backdrop when their view, size and theme are the same.
bool haveSameBackdrop(const Chart& a, const Chart& b);

/// The whole chart, fitted to its data.
void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme);

} // namespace oscilla::ui
