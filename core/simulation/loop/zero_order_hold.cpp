#include "core/simulation/loop/zero_order_hold.h"

#include "core/linalg/exponential.h"
#include "core/linalg/matrix_parts.h"

#include <cmath>

namespace oscilla {

SampledDelay delayInSamples(double delay, double sample) {
    constexpr double rounding = 1e-9; // 0.3 / 0.1 is three samples.
    if (sample == 0)
        return {};
    const double whole = std::floor(delay / sample + rounding);
    const double rest = delay - whole * sample;
    return {static_cast<std::size_t>(whole), rest > rounding * sample ? rest : 0};
}

HeldModel zeroOrderHold(const Matrix& a, const Matrix& b, double sample, double rest) {
    const std::size_t n = a.rows();
    const std::size_t m = b.columns();
    Matrix joint(n + m, n + m);
    placeBlock(joint, 0, 0, a);
    placeBlock(joint, 0, n, b);
    const std::vector<std::size_t> states = indexRange(0, n);
    const std::vector<std::size_t> inputs = indexRange(n, n + m);
    const Matrix whole = exponential(sample * joint);
    const Matrix late = submatrix(rest > 0 ? exponential((sample - rest) * joint) : whole, states, inputs);
    return {submatrix(whole, states, states), submatrix(whole, states, inputs) - late, late};
}

} // namespace oscilla
