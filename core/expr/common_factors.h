#pragma once

#include "core/expr/graph.h"

namespace oscilla {

/// The roots with x y + x z as x (y + z), where all three change and nothing else uses those products. A
/// product of two series costs as much as a dozen sums.
std::vector<Expr> withCommonFactors(Graph& graph, std::span<const Expr> roots);

} // namespace oscilla
