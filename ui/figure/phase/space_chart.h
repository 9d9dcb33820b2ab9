#pragma once

#include "ui/charts/chart.h"

namespace oscilla::ui {

/// A picture of curves in a box, seen from far away. The two charts hold the same series, as y against x and
/// as z against x. The box is turned about z and tilted toward the eye, by degrees.
Chart spaceChart(Chart floor, Chart wall, const std::array<Axis, 3>& axes, double turn, double tilt);

} // namespace oscilla::ui
