#pragma once

#include <optional>
#include <string_view>

namespace oscilla {

/// A finite number as people and programs write it, with this decimal mark: any kind of minus, thousands in
/// groups of three, an exponent.
std::optional<double> cellNumber(std::string_view cell, char decimalMark);

} // namespace oscilla
