#pragma once

#include "core/analysis/fit/unknowns.h"

namespace oscilla {

/// What the data tells of the unknowns, from the Jacobian of the residuals at the best fit.
struct Uncertainty {
    std::vector<double> variances; ///< The diagonal of (JᵀJ)⁻¹; infinite for one that the data leaves open.
    std::vector<Coordinates> flatDirections; ///< Along these the residuals do not change.
    std::vector<std::string> warnings;
};

/// A column shorter than `negligible` is that of an unknown without effect.
Uncertainty uncertaintyOf(const Matrix& jacobian, double negligible, std::span<const Unknown> unknowns,
                          const Coordinates& z);

} // namespace oscilla
