#pragma once

#include "core/linalg/eigenvalues.h"

#include <string>
#include <string_view>

namespace oscilla {

/// The eigenvalues with rounding taken out, ordered by real and then imaginary part. A real part within
/// rounding of zero is zero, and a repeated pole that rounding has split, as for free masses, is one again.
std::vector<Complex> polesOf(const Matrix& a);

/// Undecided is for a linearisation that varies in time and never repeats.
enum class Stability { Stable, Marginal, Unstable, Undecided };

/// By the sign of the largest real part of polesOf().
Stability stabilityOf(std::span<const Complex> poles);
std::string_view nameOf(Stability stability);

/// "stable focus", "saddle", "centre" and the like.
std::string equilibriumKind(std::span<const Complex> poles);

/// "-2", or "-0.05 ± 3.132i" for either pole of a pair.
std::string poleText(Complex pole, int digits = 4);
/// The same for a list, with each pair named once.
std::string polesText(std::span<const Complex> poles, int digits = 4);

/// For each of `values`, the index of the nearest of `candidates` that no earlier value has taken.
std::vector<std::size_t> nearestMatches(std::span<const Complex> values, std::span<const Complex> candidates);

} // namespace oscilla
