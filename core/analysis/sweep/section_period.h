#pragma once

#include "core/analysis/sweep/sweep_result.h"

namespace oscilla {

/// The number of samples after which the later half of a run's section repeats, to a thousandth of the
/// motion's swing in each kept column. It is 0 unless that is at most 32, and is seen three times over.
std::size_t sectionPeriod(const PointResult& point);

} // namespace oscilla
