#pragma once

#include "core/simulation/setup.h"
#include "ui/charts/chart.h"

// A curve a lane against ω·dt, for an undamped oscillator, with dots at the frequencies of the model's modes.
namespace oscilla::ui {

/// With `logarithmic`, the magnitude on logarithmic axes, where a slope is an order.
Chart numericalDampingChart(const Setup& setup, bool logarithmic);
Chart frequencyErrorChart(const Setup& setup, bool logarithmic);

/// The growth in one step, with each method's stable interval in the legend.
Chart spectralRadiusChart(const Setup& setup);

} // namespace oscilla::ui
