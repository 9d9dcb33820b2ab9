#pragma once

#include "core/simulation/setup.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// Puts the direction field, the nullclines and the equilibria under a phase portrait whose axes are the
/// states `xName` and `yName`. It does nothing unless those are the model's only two states. An axis without
/// a range gets a round one that holds the chart's series. The last few fields are kept, so call it every
/// frame.
void addPhasePlane(Chart& chart, const Setup& setup, std::string_view xName, std::string_view yName);

} // namespace oscilla::ui
