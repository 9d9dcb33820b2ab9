#pragma once

#include "core/base/elementary/wide.h"

#include <bit>
#include <cmath>
#include <cstdint>

// For the choice of a step, which needs few digits but the same ones everywhere, and waits for them.
namespace oscilla::elementary {

/// Within 2e-4, for x above 0. It gives -1023 for 0, and 1024 for infinity.
inline double roughLog2(double x) {
    const auto bits = std::bit_cast<std::int64_t>(x);
    const std::int64_t exponent = (bits >> 52) - 1023;
    const double above = std::bit_cast<double>(bits - (exponent << 52)) - 1;
    return static_cast<double>(exponent) +
           above * polynomial(above, std::array{1.43873, -0.67778, 0.32188, -0.08283});
}

/// Within 2e-4 of itself, and between 2^-1000 and 2^1000.
inline double roughExp2(double x) {
    if (!(std::abs(x) < 1000)) [[unlikely]]
        return x < 0 ? 0x1p-1000 : 0x1p1000;
    const double shifted = x + wholeShift;
    const auto scale = std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52);
    return scale * polynomial(x - (shifted - wholeShift), std::array{1.0, 0.693283, 0.242211, 0.055009});
}

} // namespace oscilla::elementary
