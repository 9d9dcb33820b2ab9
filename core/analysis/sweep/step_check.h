#pragma once

#include "core/analysis/sweep/sweep_result.h"
#include "core/base/progress.h"

#include <optional>

namespace oscilla {

/// Runs a few points of a fixed-step sweep again, at half the step and by a tight adaptive method, and gives
/// a warning if a measure depends on the step other than by chaos. It takes about as long as `runs` single
/// runs, or a moment if that is longer.
std::optional<std::string> checkSweepStep(const SweepResult& result, double runs, const Progress& progress);

} // namespace oscilla
