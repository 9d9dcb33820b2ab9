#pragma once

#include "ui/figure/motion/traces.h"

namespace oscilla::ui {

/// Traces against time in a strip for each integrator, over the reference, and each with its verdict. The
/// first trace must be drawn, and is the one that is judged.
Chart stripChart(const Frame& frame, const std::vector<Trace>& traces);

} // namespace oscilla::ui
