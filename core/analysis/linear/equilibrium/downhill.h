#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// A state near the rest into which a mechanism sinks from its start, with its inputs at 0. Nothing if the
/// run fails. Newton's method alone would as soon find a balance on top of a hill.
std::optional<std::vector<double>> stateDownhill(const Setup& setup);

} // namespace oscilla
