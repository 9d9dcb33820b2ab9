#pragma once

#include "core/measured/measured_table.h"

namespace oscilla {

/// What stands between the cells of a text. For a single column, a character that it does not hold.
/// Throws InputError where a comma may be either that or a single column's decimal mark.
char detectSeparator(std::string_view text, const TableFormat& format, const std::string& fileName);

} // namespace oscilla
