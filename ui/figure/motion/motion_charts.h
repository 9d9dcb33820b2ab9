#pragma once

#include "ui/figure/chart_catalogue.h"

namespace oscilla::ui {

/// The charts of a run. Each is made from a Frame alone, cheaply enough for every display frame.
std::vector<ChartKind> motionChartKinds();

/// The ids of the kinds that have something to show for this model, for a chooser.
std::vector<std::string> motionChartsFor(const Model& model);

/// What is shown when neither the user nor the model has chosen.
std::vector<std::string> defaultCharts(const Model& model);

/// Whether the chart gives each of several integrators a strip.
bool comparesInStrips(const std::string& id, const std::vector<std::string>& arguments);

} // namespace oscilla::ui
