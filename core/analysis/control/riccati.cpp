#include "core/analysis/control/riccati.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/base/errors.h"
#include "core/base/number_text.h"
#include "core/linalg/balancing.h"
#include "core/linalg/inverse.h"
#include "core/linalg/matrix_parts.h"
#include "core/linalg/schur.h"

#include <cmath>
#include <utility>

namespace oscilla {
namespace {

/// A sum of products that keeps the rounding of each product and each addition, and so has twice the digits.
struct CompensatedSum {
    double high = 0, low = 0;
    double terms = 0; ///< The sum of their sizes.

    void add(double a, double b) {
        const double product = a * b, sum = high + product, taken = sum - high;
        low += std::fma(a, b, -product) + ((high - (sum - taken)) + (product - taken));
        high = sum;
        terms += std::abs(product);
    }
};

constexpr double maxRiccatiResidual = 1e-9;
constexpr double maxGainUncertainty = 1e-7;

[[noreturn]] void refuseGain(const std::string& symptom) {
    throw MathError(
        "no gain can be trusted: " + symptom +
        ". A mode is almost beyond the inputs' reach or almost unseen by the cost, or the weights "
        "are too far apart");
}

/// AᵀS + SA - (S B) W S + Q = 0, where W = R⁻¹ Bᵀ.
struct RiccatiEquation {
    Matrix a, b, q, w;

    Matrix hamiltonian() const {
        const std::size_t n = a.rows();
        Matrix h(2 * n, 2 * n);
        placeBlock(h, 0, 0, a);
        placeBlock(h, 0, n, -1.0 * (b * w));
        placeBlock(h, n, 0, -1.0 * q);
        placeBlock(h, n, n, -1.0 * transposed(a));
        return h;
    }

    /// The left side, and its size relative to the terms that it sums.
    std::pair<Matrix, double> residual(const Matrix& s) const {
        const std::size_t n = a.rows();
        const std::size_t m = b.columns();
        std::vector<CompensatedSum> pushes(m * n), gains(m * n);
        for (std::size_t u = 0; u < m; ++u) {
            for (std::size_t j = 0; j < n; ++j) {
                for (std::size_t k = 0; k < n; ++k) {
                    pushes[u * n + j].add(b(k, u), s(j, k));
                    gains[u * n + j].add(w(u, k), s(j, k));
                }
            }
        }
        Matrix left(n, n);
        double largestTerms = 0;
        for (std::size_t i = 0; i < n; ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                CompensatedSum sum;
                sum.add(q(i, j), 1);
                for (std::size_t k = 0; k < n; ++k) {
                    sum.add(a(k, i), s(j, k));
                    sum.add(a(k, j), s(i, k));
                }
                for (std::size_t u = 0; u < m; ++u) {
                    const CompensatedSum &push = pushes[u * n + i], &gain = gains[u * n + j];
                    sum.add(-push.high, gain.high);
                    sum.low -= push.high * gain.low + push.low * (gain.high + gain.low);
                }
                left(i, j) = left(j, i) = sum.high + sum.low;
                largestTerms = std::max(largestTerms, sum.terms);
            }
        }
        return {left, largestTerms == 0 ? 0 : largestMagnitude(left.values()) / largestTerms};
    }
};

Matrix symmetricPart(const Matrix& a) {
    return 0.5 * (a + transposed(a));
}

/// Laub's method: if [U1; U2] spans the stable subspace of the Hamiltonian, then S = U2 U1⁻¹.
Matrix schurSolution(const RiccatiEquation& equation) {
    const std::size_t n = equation.a.rows();
    const Matrix hamiltonian = equation.hamiltonian();
    const std::vector<double> scales = balancingScales(hamiltonian);
    SchurForm form(rescaled(hamiltonian, scales));
    if (form.putStableFirst() != n)
        refuseGain("the best closed loop has a pole within rounding of the imaginary axis");
    ComplexMatrix upper(n);
    ComplexMatrix lower(n);
    for (std::size_t j = 0; j < n; ++j) {
        for (std::size_t i = 0; i < n; ++i) {
            upper[j].push_back(form.u()[i][j]);
            lower[j].push_back(form.u()[n + i][j]);
        }
    }
    const auto solution = solveComplex(std::move(upper), std::move(lower));
    if (!solution)
        refuseGain("the Riccati equation has no stabilising solution to within rounding");
    Matrix s(n, n);
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t j = 0; j < n; ++j)
            s(i, j) = (*solution)[j][i].real() * scales[n + i] / scales[j];
    return symmetricPart(s);
}

/// Kleinman's Newton steps, until they stop shrinking. Returns the last one's change of K, relative to K.
double refineSolution(const RiccatiEquation& equation, Matrix& s, const Progress& progress) {
    constexpr int maxSteps = 40;
    double change = INFINITY;
    for (int count = 0; count < maxSteps; ++count) {
        progress.update(1 - 0.5 / (count + 1));
        const Matrix closed = transposed(equation.a - equation.b * (equation.w * s));
        if (!std::isfinite(largestMagnitude(closed.values())))
            refuseGain("the solution of the Riccati equation overflows");
        const Matrix correction = symmetricPart(SchurForm(closed).solveLyapunov(equation.residual(s).first));
        s = s + correction;
        const double size = largestMagnitude((equation.w * correction).values());
        const double previous =
            std::exchange(change, size == 0 ? 0 : size / largestMagnitude((equation.w * s).values()));
        if (change < 1e-15 || (change < maxGainUncertainty && change > previous / 4))
            break;
    }
    return change;
}

} // namespace

LqrSolution solveRiccati(const Matrix& a, const Matrix& b, const Matrix& q, const Matrix& r,
                         const Progress& progress) {
    const std::size_t n = a.rows();
    const auto rInverse = inverseOf(r);
    const RiccatiEquation given{a, b, q, rInverse.value_or(r) * transposed(b)};
    if (!rInverse || !std::isfinite(largestMagnitude(given.hamiltonian().values())))
        refuseGain("the weights overflow");

    // In the variables x / d the Hamiltonian keeps its form, and is nearly balanced.
    const std::vector<double> scales = balancingScales(given.hamiltonian());
    std::vector<double> d(n);
    std::vector<double> reciprocals(n);
    for (std::size_t i = 0; i < n; ++i) {
        d[i] = std::exp2(std::round(std::log2(scales[i] / scales[n + i]) / 2));
        reciprocals[i] = 1 / d[i];
    }
    const Matrix grow = Matrix::diagonal(d);
    const Matrix shrink = Matrix::diagonal(reciprocals);
    const RiccatiEquation equation{rescaled(a, d), shrink * b, grow * q * grow, given.w * shrink};

    Matrix s(n, n); // With nothing to pay for, a stable system is best left alone.
    double uncertainty = 0;
    if (largestMagnitude(q.values()) > 0) {
        s = schurSolution(equation);
        uncertainty = refineSolution(equation, s, progress);
    }
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (std::abs(s(i, j)) < 1e-24 * std::sqrt(s(i, i) * s(j, j)))
                s(i, j) = s(j, i) = 0;

    LqrSolution solution{equation.w * s * shrink, shrink * s * shrink, {}, equation.residual(s).second};
    if (!(solution.residual <= maxRiccatiResidual))
        refuseGain("the Riccati equation's residual is " + roundedText(solution.residual, 2));
    if (!(uncertainty <= maxGainUncertainty))
        refuseGain("the gain is uncertain by " + roundedText(uncertainty, 2) + " of its size");
    solution.poles = polesOf(a - b * solution.gain);
    if (stabilityOf(solution.poles) != Stability::Stable)
        refuseGain("the closed loop would keep a pole at " + poleText(solution.poles.back()));
    return solution;
}

} // namespace oscilla
