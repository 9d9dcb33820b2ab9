#pragma once

#include "core/analysis/linear/phase/plane.h"

#include <functional>
#include <span>

namespace oscilla {

/// Where a function is zero, by marching squares over the grid of xs and ys: a nullcline. Each crossing is
/// refined on the function itself, and a change of sign through infinity is no zero.
ContourLines zeroContour(const std::function<double(double, double)>& function, std::span<const double> xs,
                         std::span<const double> ys);

} // namespace oscilla
