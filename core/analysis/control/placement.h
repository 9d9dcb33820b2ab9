#pragma once

#include "core/linalg/eigenvalues.h"

namespace oscilla {

constexpr std::size_t maxPlacedPoles = 40;

/// A gain that gives A - B K these poles, which come in conjugate pairs and may repeat. The inputs must reach
/// every mode. Throws MathError if rounding would put the poles elsewhere.
Matrix placePoles(const Matrix& a, const Matrix& b, std::span<const Complex> poles);

} // namespace oscilla
