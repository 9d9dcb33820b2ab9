#pragma once

#include "core/simulation/compile/driven_model.h"

namespace oscilla {

/// Above 0 for as long as a comparison has the truth in `latch`. `lead` is its right side less its left.
Expr comparisonGuard(Graph& graph, Op comparison, Expr lead, Expr latch);

/// Holds each corner and jump in the reactions' measures on a branch that a slot gives, there and in all of
/// `driven`, so that nothing is projected round an edge. Returns their guards.
std::vector<Expr> holdCorners(DrivenModel& driven, std::span<Reaction> reactions);

} // namespace oscilla
