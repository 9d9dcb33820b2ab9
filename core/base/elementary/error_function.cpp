#include "core/base/elementary/elementary.h"
#include "core/base/elementary/wide.h"

#include <cmath>

namespace oscilla::elementary {
namespace {

/// erf(j/8 + d) = value + d (slope + d Σ further[k] d^k)
struct ErfPiece {
    Wide value;
    Wide slope;
    std::array<double, 12> further{};
};

/// The slope is g = 2/√π e^(-x²), and g' = -2 x g gives its series. Each piece's series gives the next value.
constexpr auto erfPieces = [] {
    std::array<ErfPiece, 49> pieces;
    Wide value = 0;
    Wide slope{0x1.20dd750429b6dp+0, 0x1.1ae3a914fed80p-56};
    for (int j = 0; j < std::ssize(pieces); ++j) {
        ErfPiece& piece = pieces[j] = {value, slope};
        Wide before = 0;
        Wide term = slope;
        slope = 0;
        double power = 1;
        for (int k = 1; k < 26; ++k, power /= 8) {
            if (k >= 2 && k - 2 < std::ssize(piece.further))
                piece.further[k - 2] = (term / k).head;
            slope = slope + term * power;
            value = value + term * (power / 8) / k;
            const Wide next = (term * (j / 8.0) + before) * -2 / k;
            before = term;
            term = next;
        }
    }
    return pieces;
}();

} // namespace

double erf(double x) {
    if (!(std::abs(x) < 6))
        return std::isnan(x) ? x : std::copysign(1.0, x);
    const double step = nearestWhole(8 * std::abs(x));
    const ErfPiece& piece = erfPieces[static_cast<std::size_t>(step)];
    const double d = std::abs(x) - step / 8;
    const double bend = d * (piece.slope.tail + d * polynomial(d, piece.further));
    const Wide line = orderedSum(piece.value.head, d * piece.slope.head);
    return std::copysign(line.head + (line.tail + piece.value.tail + bend), x);
}

} // namespace oscilla::elementary
