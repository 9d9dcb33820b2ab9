#pragma once

#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// Adds to a portrait of two states a dot for each start, and each blob with its area.
void addStartSeries(Chart& chart, const Frame& frame, const std::string& x, const std::string& y);

} // namespace oscilla::ui
