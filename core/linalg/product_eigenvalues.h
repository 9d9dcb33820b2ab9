#pragma once

#include "core/linalg/eigenvalues.h"

namespace oscilla {

/// The logarithm of each eigenvalue of the product F_k ⋯ F_2 F_1, largest first. The product is never formed,
/// so each keeps its own digits, however many decades lie between them. A zero eigenvalue gives -∞.
std::vector<Complex> logEigenvaluesOfProduct(std::span<const Matrix> factors);

} // namespace oscilla
