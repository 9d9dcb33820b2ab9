#pragma once

#include "core/io/measured/table_layout.h"

namespace oscilla {

struct TableHeader {
    std::size_t line = 0;                ///< Of the names; 0 when there are none.
    std::size_t namedCount = 0;          ///< How many columns that line reaches.
    std::vector<MeasuredColumn> columns; ///< Without values.
};

/// Finds the names among the rows above the numbers, with a row of groups above them and of units below.
TableHeader readHeader(const TableLayout& layout, const TableFormat& format);

/// A heading less its unit in brackets: "Position (m) Run #1" gives "Position Run #1".
std::string withoutUnit(std::string_view heading);

/// Whether its heading or unit calls the column a time.
bool isTimeColumn(const MeasuredColumn& column);

} // namespace oscilla
