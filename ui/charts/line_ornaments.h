#pragma once

#include "ui/charts/polylines.h"
#include "ui/charts/scale.h"

class QPainter;

namespace oscilla::ui {

/// Open heads that point along the lines, no closer to one another than suits the plot.
Polylines arrowheadsAlong(const Polylines& lines, const QRectF& plot, double lineScale);

/// Fills the inside of a closed series with a pale colour, unless its line is broken.
void paintWash(QPainter& painter, const Series& series, const PlotMapping& mapping, QColor color);

} // namespace oscilla::ui
