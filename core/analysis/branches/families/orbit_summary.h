#pragma once

#include "core/analysis/branches/families/orbit_curve.h"

namespace oscilla {

/// The logarithms of an orbit's multipliers, but for a free orbit's 1. `transitions` gives the matrices that
/// carry a small motion across each interval, in the orbit's scales; it is asked only where they are needed.
std::vector<Complex> logMultipliers(VariedField& field, const Solution& orbit,
                                    const std::function<std::vector<Matrix>()>& transitions);

/// The period, extremes, multipliers and measure of an orbit that has its exponents.
BranchPoint pointOfOrbit(VariedField& field, const Solution& orbit, const std::optional<Measure>& measure);

} // namespace oscilla
