#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// Gives a controller with other actuators, integrals or sensors the gains, weights and limits that `before`
/// had under the same names. A new gain is 0, a new weight 1, and a new actuator has no limit.
void carryGainsOver(const Controller& before, Controller& controller, const Model& model);

} // namespace oscilla
