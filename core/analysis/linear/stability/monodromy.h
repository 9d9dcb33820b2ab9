#pragma once

#include "core/linalg/eigenvalues.h"
#include "core/system/system.h"

#include <functional>

namespace oscilla {

/// x' = A(t) x with A(t + period) = A(t): a system linearised at a point, or along a periodic orbit.
struct PeriodicMatrix {
    std::size_t size = 0;
    std::span<const MatrixEntry> pattern; ///< Ordered by row and then column.
    double period = 0;
    double shortestPeriod = 0; ///< Of the waves that A is made of.
    /// Writes A(t), one value for each entry of the pattern.
    std::function<void(double time, std::span<double> values)> evaluate;
    /// As System::nextJump().
    std::function<double(double time)> nextJump;
    bool mayHideFeatures = false; ///< As in Structure: A may have a pulse that a long step would pass.
};

/// The eigenvalues of the monodromy matrix, which carries every motion on by one period.
struct Floquet {
    double period = 0;
    /// The logarithms of the multipliers, largest first. A real part within the error of the integration of
    /// zero is zero, and that of a multiplier too small to resolve is -∞.
    std::vector<Complex> logs;
    /// Where the largest have size 1 and lack eigenvectors, the motion grows like this power of t.
    std::size_t growthPower = 0;

    /// The largest Floquet exponent.
    double growthRate() const { return logs.front().real() / period; }
    std::vector<Complex> multipliers() const;
};

/// The smaller multipliers of a strongly damped system take many times the work of the largest.
enum class Multipliers { Largest, All };

/// Throws MathError if A is not finite, or the period holds too many swings to follow.
Floquet floquetOf(const PeriodicMatrix& a, Multipliers wanted);

} // namespace oscilla
