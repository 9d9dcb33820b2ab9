#pragma once

#include "core/simulation/compile/driven_model.h"

namespace oscilla {

/// What a GuardSearch reads: the guards, their slopes, and then their paces, unless all of those are 0.
/// A pace is one over the time in which some function inside the guard may do what no value and slope
/// foretell: a wave turns by a radian, or a corner, a jump or a pole is reached. Sums and products have none.
std::vector<Expr> guardReadings(DrivenModel& driven, std::span<const Expr> guards);

} // namespace oscilla
