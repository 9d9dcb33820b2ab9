#pragma once

#include <optional>
#include <string_view>

namespace oscilla {

/// A finite number as people and programs write it, with this decimal mark: any kind of minus, thousands in
/// groups of three, an exponent, or a clock time (1:02.5, 10:01:02.5, 2024-03-01T10:01:02.5) in seconds.
std::optional<double> cellNumber(std::string_view cell, char decimalMark);

/// A number with either decimal mark.
bool holdsNumber(std::string_view cell);

/// Empty, or one of the words that stand for no value, such as NaN and #N/A.
bool isMissing(std::string_view cell);

} // namespace oscilla
