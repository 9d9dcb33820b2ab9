#pragma once

#include "core/integrators/tableau.h"

namespace oscilla {

/// Hairer, Nørsett and Wanner's DOP853, with the coefficients as SciPy tabulates them.
Tableau dop853Tableau();

} // namespace oscilla
