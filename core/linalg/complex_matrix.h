#pragma once

#include "core/linalg/eigenvalues.h"

#include <optional>

namespace oscilla {

/// A list of rows.
using ComplexMatrix = std::vector<std::vector<Complex>>;

ComplexMatrix toComplex(const Matrix& a);

/// The X of A X = B, or nothing if a pivot is zero. Gaussian elimination that passes over zeros, so a chain
/// costs O(n²) and the tiny response at its far end keeps its digits.
std::optional<ComplexMatrix> solveComplex(ComplexMatrix a, ComplexMatrix b);

} // namespace oscilla
