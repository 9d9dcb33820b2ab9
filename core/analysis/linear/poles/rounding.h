#pragma once

#include "core/linalg/matrix.h"

#include <span>
#include <vector>

namespace oscilla {

/// The values, each moved by 4 to 36 units in its last place in a fixed, irregular pattern. A result that
/// changes by its own size when its data are jittered is rounding, whatever its units.
std::vector<double> jittered(std::span<const double> values);

/// a + b, or exactly 0 where the two cancel to within rounding.
double sumOrZero(double a, double b);

/// a b, with exactly 0 where an entry's terms cancel to within rounding, as the slopes across a constraint do
/// along it. Their rounding would decide the stability of a neutral pose.
Matrix productOrZero(const Matrix& a, const Matrix& b);

} // namespace oscilla
