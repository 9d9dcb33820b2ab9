#pragma once

#include "core/simulation/compile/driven_model.h"

namespace oscilla {

/// The period of each sine, cosine and repeating jump of time in the equations, as expressions of slots.
std::vector<Expr> drivePeriods(DrivenModel& driven);

/// The shortest time that is a whole number of each period. If they have no small multiple in common, the
/// longest. Periods that are zero or not finite are left out; NaN if none remains.
double commonPeriod(std::span<const double> periods);

/// The period with which a setup is driven, or NaN.
double drivePeriod(const Setup& setup);

} // namespace oscilla
