#pragma once

#include "core/measured/table_layout.h"

namespace oscilla {

/// Fills the table's columns, and counts in its notes all that is skipped. Throws InputError if that is most.
void readRows(RowSource& source, const TableLayout& layout, MeasuredTable& table, const Progress& progress);

} // namespace oscilla
