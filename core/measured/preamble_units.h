#pragma once

#include "core/measured/measured_table.h"
#include "core/measured/rows.h"

namespace oscilla {

/// Gives columns that have no unit the one that a line above the table states for them, as in "Time unit: ms"
/// or "t in ms, x in cm". The table's notes say so, and name any line on units that was not understood.
void applyPreambleUnits(std::span<const Record> preamble, MeasuredTable& table);

} // namespace oscilla
