#pragma once

#include <span>
#include <vector>

namespace oscilla {

/// The values, each moved by 4 to 36 units in its last place in a fixed, irregular pattern. A result that
/// changes by its own size when its data are jittered is rounding, whatever its units.
std::vector<double> jittered(std::span<const double> values);

/// a + b, or exactly 0 where the two cancel to within rounding.
double sumOrZero(double a, double b);

} // namespace oscilla
