#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// One column against another over the recent past. Throws InputError for a name that is no column.
Chart phaseChart(const Frame& frame, const std::string& x, const std::string& y);

} // namespace oscilla::ui
