#pragma once

#include <functional>
#include <span>
#include <vector>

namespace oscilla {

/// Residuals r(z), whose sum of squares is to be least.
struct SumOfSquares {
    std::size_t residualCount = 0;
    /// False where there are none; such a step is refused.
    std::function<bool(const std::vector<double>& z, std::span<double> residuals)> residuals;
    /// Writes dr/dz for one coordinate, given the residuals at z.
    std::function<void(const std::vector<double>& z, std::span<const double> residuals,
                       std::size_t coordinate, std::span<double> column)>
        derivative;
};

struct DescentOptions {
    int iterations = 30;
    double tolerance = 1e-4; ///< The share of the sum by which it must fall for the descent to go on.
    double firstStep = 1;    ///< The radius of the first trust region, which is a sphere.
    double tether = 0;       ///< Adds (tether × the way gone)², to hold what the residuals leave loose.
};

struct Descent {
    std::vector<double> z;
    double sum = 0; ///< Without the tether; infinite when the start has no residuals.
    bool converged = false;
};

Descent levenbergMarquardt(const SumOfSquares& problem, const std::vector<double>& start,
                           const DescentOptions& options);

} // namespace oscilla
