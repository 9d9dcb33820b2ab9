#pragma once

#include "core/simulation/frame.h"
#include "ui/figure/analysis/response_charts.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

/// The gain, with its resonances marked, and the phase. Each pinned run adds its curve between the input and
/// the output of the same names, at the point that `choice` gives for its own values.
std::vector<Chart> bodeCharts(const LinearAnalysis& analysis, const NamedResponse& response,
                              FrequencyUnit unit, const PinnedRuns& pins = {},
                              const PointChoice& choice = {});

} // namespace oscilla::ui
