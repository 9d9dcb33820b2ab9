#pragma once

#include "ui/charts/chart_view.h"

class QToolButton;

namespace oscilla::ui {

/// Gives a view its context menu: cursors, curves, copy, save as a picture, save the numbers, reset the view.
/// Returns a hidden button for the cursors, which the view places.
QToolButton* addChartActions(ChartView& view);

} // namespace oscilla::ui
