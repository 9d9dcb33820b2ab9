#pragma once

#include "core/simulation/setup.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// The plane of λ·dt, with each Runge-Kutta lane's stability region, each other lane's stable interval on the
/// imaginary axis, and the model's poles. A ring marks a pole that a lane makes grow although the model does
/// not.
Chart stabilityChart(const Setup& setup);

} // namespace oscilla::ui
