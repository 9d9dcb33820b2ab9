#pragma once

#include "core/analysis/branches/families/solution_family.h"

namespace oscilla {

/// A step can leap over a narrow stretch of other stability, as a thin tongue of Mathieu's equation. Wherever
/// exponents come close to crossing and leave again, this looks closer, and inserts a solution if they do
/// cross.
void insertNearMisses(SolutionFamily& family, std::vector<Solution>& solutions);

} // namespace oscilla
