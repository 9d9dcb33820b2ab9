#pragma once

#include "core/expr/graph.h"

namespace oscilla {

/// For the switches and corners of time alone whose times findJumps() can't tell, as that of sin(t) > 0.9:
/// expressions that become or cease to be above 0 at them.
std::vector<Expr> untimedJumpGuards(Graph& graph, std::span<const Expr> roots);

} // namespace oscilla
