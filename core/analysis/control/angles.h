#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// The states that the equations hold, and in which they repeat after a whole turn.
std::vector<std::string> periodicStates(const Setup& setup);

} // namespace oscilla
