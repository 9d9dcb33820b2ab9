#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

// Charts of the energy ledger and of how well each lane does.
namespace oscilla::ui {

Chart energyErrorChart(const Frame& frame);
Chart energyChart(const Frame& frame);
/// One integrator's energies, or the total of each of several; then the work put in, and the energy
/// dissipated.
Chart energyBarsChart(const Frame& frame);
Chart stateErrorChart(const Frame& frame);
Chart stepSizeChart(const Frame& frame);

} // namespace oscilla::ui
