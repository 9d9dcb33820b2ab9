#pragma once

#include "core/io/measured/measured_table.h"
#include "core/io/measured/record_reader.h"

namespace oscilla {

/// Where a text's numbers stand and how they are written, as told from its first rows.
struct TableLayout {
    char separator = ',';
    std::vector<Record> above; ///< The rows before the numbers that are not blank: titles, names and units.
    std::size_t firstDataLine = 0;
    std::vector<bool> numeric;      ///< One a column; the others hold text or nothing.
    std::vector<char> decimalMarks; ///< One a column.
    bool wholeNumbersOnly = true;

    std::size_t firstNumeric() const;
};

/// Throws InputError if the text holds no table, or one that can be read in two ways.
TableLayout detectLayout(std::string_view text, const TableFormat& format, const std::string& fileName);

} // namespace oscilla
