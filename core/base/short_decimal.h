#pragma once

#include "core/base/number_text.h"

#include <cmath>
#include <limits>

namespace oscilla {

/// The decimal of at most 12 digits that was meant, if rounding in terms of size `scale` can have moved it to
/// `value`: 0.3 for 0.30000000000000004. Otherwise the value itself.
inline double shortDecimalNear(double value, double scale) {
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * std::abs(scale);
    const double decimal = parseNumber(roundedText(value, 12)).value_or(value);
    return std::abs(decimal - value) <= rounding ? decimal : value;
}

} // namespace oscilla
