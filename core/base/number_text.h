#pragma once

#include <optional>
#include <string>
#include <string_view>

// Numbers as text, the same in every locale.
namespace oscilla {

/// The shortest text that reads back to the same double.
std::string exactText(double value);
void appendExact(std::string& text, double value);

/// For reading: `digits` significant digits, no trailing zeros, and exponents such as 1.5e-7.
std::string roundedText(double value, int digits = 4);

/// The whole text as a finite number, or nothing. Spaces around it and a leading + are allowed.
std::optional<double> parseNumber(std::string_view text);

} // namespace oscilla
