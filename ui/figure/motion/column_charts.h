#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

// Charts of a model's own columns against time.
namespace oscilla::ui {

Chart positionsChart(const Frame& frame);
Chart excursionsChart(const Frame& frame);
Chart velocitiesChart(const Frame& frame);
Chart statesChart(const Frame& frame);
Chart outputsChart(const Frame& frame);
Chart inputsChart(const Frame& frame);
/// Throws InputError for a name that is no column.
Chart seriesChart(const Frame& frame, const std::vector<std::string>& columns);

} // namespace oscilla::ui
