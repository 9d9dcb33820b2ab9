#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// What the setup's sampled controller computes at sample k, a line each and with every digit.
std::string differenceEquations(const Setup& setup);

} // namespace oscilla
