#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

inline constexpr std::size_t maxEvents = 2000;

/// Reads [events], once every rate is known.
void readEvents(const TomlValue& root, ModelBuilder& builder);

/// The comparisons under these roots whose outcome may change during a run.
std::vector<Expr> changingComparisons(const Graph& graph, std::span<const Expr> roots);

} // namespace oscilla
