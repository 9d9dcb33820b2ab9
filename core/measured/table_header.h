#pragma once

#include "core/measured/table_layout.h"

namespace oscilla {

struct TableHeader {
    std::size_t line = 0;                ///< Of the names; 0 when there are none.
    std::size_t namedCount = 0;          ///< How many columns that line reaches.
    std::vector<MeasuredColumn> columns; ///< Without values.
};

/// Finds the names among the rows above the numbers, with a row of groups above them and of units below.
TableHeader readHeader(const TableLayout& layout, const TableFormat& format);

} // namespace oscilla
