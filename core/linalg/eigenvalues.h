#pragma once

#include "core/linalg/matrix.h"

#include <complex>

// All of these throw MathError for a matrix that is not finite, or if the QR iteration does not converge.
namespace oscilla {

using Complex = std::complex<double>;

/// Ordered by real part, then by imaginary part. The matrix is permuted to block-triangular form and each
/// block is balanced, so an eigenvalue that the pattern of zeros isolates is exact.
std::vector<Complex> eigenvalues(const Matrix& a);

void sortByRealPart(std::vector<Complex>& values);

struct Eigenpair {
    Complex value;
    std::vector<Complex> vector; ///< Of unit length. Those of a defective eigenvalue are nearly parallel.
};

/// The eigenvalues of the balanced matrix, in the same order, with the right eigenvectors of `a`.
std::vector<Eigenpair> eigenpairs(const Matrix& a);

/// A = U T Uᵀ, with U orthogonal and T upper triangular but for a 2×2 block for each complex pair.
struct RealSchurForm {
    Matrix u;
    Matrix t;
};

RealSchurForm realSchurForm(const Matrix& a);

} // namespace oscilla
