#pragma once

#include "core/analysis/branches/families/solution_family.h"

namespace oscilla {

/// By the sign of the first Lyapunov coefficient, at an equilibrium with the poles ±iω. It is degenerate
/// where that is 0, or the equations have a corner there.
SpecialPoint::Criticality criticalityAt(VariedField& field, const Solution& equilibrium, double omega);

/// The same equilibrium as an orbit of no size, whose tangent is the mode of that frequency.
Solution orbitOfMode(VariedField& field, const Solution& equilibrium, double omega);

} // namespace oscilla
