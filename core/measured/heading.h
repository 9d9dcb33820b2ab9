#pragma once

#include "core/measured/measured_table.h"

// What the words above a column say of it.
namespace oscilla {

/// As it is written, understood or not: in brackets, after a slash, or as the name's last word, as in
/// time_ms.
std::string unitInHeading(std::string_view heading);

/// The last word of x_cm or x_in, which may be a unit or mean something else. Otherwise nothing.
std::string doubtfulUnitIn(std::string_view heading);

/// A heading less its unit in brackets: "Position (m) Run #1" gives "Position Run #1".
std::string withoutUnit(std::string_view heading);

/// Its words and numbers in lower case, less the unit: "elapsedTime2 (s)" gives elapsed, time and 2.
std::vector<std::string> wordsOfHeading(std::string_view heading);

bool namesTime(std::string_view heading);
/// Such as "Frame" or "Sample no."
bool namesCount(std::string_view heading);

/// Whether its heading, its unit or its cells call the column a time.
bool isTimeColumn(const MeasuredColumn& column);

} // namespace oscilla
