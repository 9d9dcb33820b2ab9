#pragma once

#include "core/analysis/fit/misfit.h"

namespace oscilla {

/// A point in the valley of the best fit; nothing when the model fails from every start.
///
/// Over many periods the misfit has a minimum for each wrong count of them, but over less than one it has
/// few. So many starts are fitted to the first swing, and the best are carried on as the stretch of data
/// doubles: each stretch pins the frequency well enough for the next.
std::optional<Descent> findBasin(Misfit& misfit, const Progress& progress);

} // namespace oscilla
