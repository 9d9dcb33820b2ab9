#pragma once

#include "core/measured/measured_table.h"

namespace oscilla {

/// The column that holds the times of another's samples: of runs side by side, that of its own run. It may be
/// a count of frames. Nothing where no column runs as a clock does.
std::optional<std::size_t> timeColumnFor(const MeasuredTable& table, std::size_t column);

} // namespace oscilla
