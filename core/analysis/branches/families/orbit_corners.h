#pragma once

#include "core/analysis/branches/families/orbit_curve.h"

namespace oscilla {

/// The phases, between 0 and 1 and ascending, at which an orbit passes a corner of the equations or a jump of
/// the drive. Throws MathError if the rates jump at a place that moves with the orbit.
std::vector<double> cornerPhases(VariedField& field, const Solution& orbit);

} // namespace oscilla
