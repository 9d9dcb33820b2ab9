#pragma once

#include "core/linalg/matrix.h"

#include <functional>

namespace oscilla {

/// Lines in a plane, with a NaN between one and the next.
struct ContourLines {
    std::vector<double> x;
    std::vector<double> y;
};

/// Where a function is zero, by marching squares over the grid of xs and ys: a nullcline. Each crossing is
/// refined on the function itself, and a change of sign through infinity is no zero.
ContourLines zeroContour(const std::function<double(double, double)>& function, std::span<const double> xs,
                         std::span<const double> ys);

} // namespace oscilla
