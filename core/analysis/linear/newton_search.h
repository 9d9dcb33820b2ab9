#pragma once

#include "core/analysis/linear/linearisation.h"

namespace oscilla {

/// What a search may change: some of the states, or some of the inputs.
struct FreeCoordinates {
    std::vector<double> OperatingPoint::*values;
    Matrix (Lineariser::*slopes)(const OperatingPoint&);
    std::vector<std::size_t> indices;
};

/// Drives the rates to zero by Newton's method with minimum-norm steps and backtracking.
std::optional<OperatingPoint> searchForRest(Lineariser& lineariser, OperatingPoint point,
                                            const FreeCoordinates& free);

} // namespace oscilla
