#pragma once

#include "core/simulation/compile/driven_model.h"

namespace oscilla {

/// Reads the traits from the equations, after dropping the terms whose slot is zero: a damper that is set
/// to 0 is no damper.
Traits traitsOf(const Model& model, const DrivenModel& driven, std::span<const double> slotValues);

/// All of the structure but the pattern of the Jacobian.
Structure outlineOf(const Model& model, const DrivenModel& driven);

} // namespace oscilla
