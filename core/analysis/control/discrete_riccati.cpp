#include "core/analysis/control/discrete_riccati.h"

#include "core/base/errors.h"
#include "core/linalg/eigenvalues.h"
#include "core/linalg/inverse.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

[[noreturn]] void refuseSampledGain() {
    throw MathError("no gain can be trusted at this sample time: the model grows too much in one sample, a "
                    "mode is almost out of reach, or the weights are too far apart");
}

Matrix trustedInverse(const Matrix& a) {
    auto inverse = inverseOf(a);
    if (!inverse)
        refuseSampledGain();
    return std::move(*inverse);
}

/// The largest entry of a change, each by the diagonal of S, so that units play no part.
double relativeChange(const Matrix& change, const Matrix& s) {
    const double floor = 1e-14 * largestMagnitude(s.values());
    double largest = 0;
    for (std::size_t i = 0; i < s.rows(); ++i)
        for (std::size_t j = 0; j < s.rows(); ++j)
            if (change(i, j) != 0)
                largest = std::max(largest,
                                   std::abs(change(i, j)) / (std::sqrt(std::abs(s(i, i) * s(j, j))) + floor));
    return largest;
}

} // namespace

Matrix discreteGainFactor(const Matrix& b, const Matrix& r, const Matrix& s) {
    const Matrix weighted = transposed(b) * s;
    return trustedInverse(r + weighted * b) * weighted;
}

Matrix solveDiscreteRiccati(const Matrix& a, const Matrix& b, const Matrix& q, const Matrix& r,
                            const Progress& progress) {
    // Each round doubles the horizon of the cost, so sixty reach any that a double can tell from infinity.
    Matrix power = a;
    Matrix reach = b * trustedInverse(r) * transposed(b);
    Matrix s = q;
    for (int round = 0; round < 60; ++round) {
        progress.check();
        const Matrix shrink = trustedInverse(Matrix::identity(a.rows()) + reach * s);
        const Matrix step = shrink * power;
        const Matrix change = transposed(power) * s * step;
        reach = reach + power * shrink * reach * transposed(power);
        s = s + 0.5 * (change + transposed(change));
        power = power * step;
        if (relativeChange(change, s) < 1e-16)
            break;
    }
    const Matrix gain = discreteGainFactor(b, r, s) * a;
    const Matrix closed = a - b * gain;
    const Matrix residual = transposed(closed) * s * closed + transposed(gain) * r * gain + q - s;
    if (!std::isfinite(largestMagnitude(residual.values())) || relativeChange(residual, s) > 1e-7 ||
        std::ranges::any_of(eigenvalues(closed), [](Complex pole) { return std::abs(pole) >= 1; }))
        refuseSampledGain();
    return s;
}

} // namespace oscilla
