#pragma once

#include "core/measured/measured_table.h"
#include "core/measured/rows.h"

namespace oscilla {

/// Where a table's numbers stand and how they are written, as told from its first rows.
struct TableLayout {
    std::vector<Record> above; ///< The rows before the numbers that are not blank: titles, names and units.
    std::vector<Record> strayRows; ///< Those of them that hold nothing but numbers.
    std::size_t firstDataLine = 0;
    std::vector<bool> numeric;      ///< One a column; the others hold text, settings or nothing.
    std::vector<char> decimalMarks; ///< One a column.
    bool wholeNumbersOnly = true;

    std::size_t firstNumeric() const;
};

/// Throws InputError if the rows hold no table, or one that can be read in two ways.
TableLayout detectLayout(RowSource& source, const TableFormat& format, const std::string& fileName);

} // namespace oscilla
