#pragma once

#include "core/base/progress.h"
#include "core/linalg/matrix.h"

namespace oscilla {

/// The stabilising S of S = AᵀSA - AᵀSB (R + BᵀSB)⁻¹ BᵀSA + Q, by structured doubling. Throws MathError
/// unless its residual is small and the closed loop is stable.
Matrix solveDiscreteRiccati(const Matrix& a, const Matrix& b, const Matrix& q, const Matrix& r,
                            const Progress& progress = {});

/// (R + BᵀSB)⁻¹ BᵀS. Times A it is the regulator's gain.
Matrix discreteGainFactor(const Matrix& b, const Matrix& r, const Matrix& s);

} // namespace oscilla
