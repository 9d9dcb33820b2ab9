#pragma once

#include "core/io/measured/measured_table.h"

namespace oscilla {

/// The table's text in UTF-8, unpacked if the bytes are a ZIP or a workbook. Fills in the table's list of
/// tables and the parts of its format that this decides. Throws InputError for what is no text.
std::string tableText(std::string bytes, MeasuredTable& table);

} // namespace oscilla
