#pragma once

#include "ui/charts/chart_layout.h"

class QPainter;

namespace oscilla::ui {

/// In its own pane, or else in every one.
void paintSeries(QPainter& painter, const Series& series, const ChartLayout& layout);

/// A short sample of a series' line and marker, for legends and readouts.
void paintSwatch(QPainter& painter, const Swatch& swatch, const QRectF& box, const Theme& theme);

} // namespace oscilla::ui
