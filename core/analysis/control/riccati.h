#pragma once

#include "core/base/progress.h"
#include "core/linalg/eigenvalues.h"

namespace oscilla {

struct LqrSolution {
    Matrix gain;                ///< K, for u = -K x.
    Matrix cost;                ///< S, of Aᵀ S + S A - S B R⁻¹ Bᵀ S + Q = 0.
    std::vector<Complex> poles; ///< Of A - B K.
    double residual = 0;        ///< Of that equation, relative to its terms.
};

/// The stabilising solution, from the stable subspace of the balanced Hamiltonian matrix, refined by Newton's
/// method with residuals in extended precision. Throws MathError unless the residual is small, the gain has
/// converged and the closed loop is stable.
LqrSolution solveRiccati(const Matrix& a, const Matrix& b, const Matrix& q, const Matrix& r,
                         const Progress& progress = {});

} // namespace oscilla
