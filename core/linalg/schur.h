#pragma once

#include "core/linalg/complex_matrix.h"

namespace oscilla {

/// A = U T U*, with U unitary and T upper triangular. Eigen has no way to reorder one.
class SchurForm {
public:
    explicit SchurForm(const Matrix& a);

    /// Puts the eigenvalues with negative real parts first, and returns their number. That many leading
    /// columns of U then span the stable subspace.
    std::size_t putStableFirst();

    /// The X of A X + X Aᵀ + W = 0, by Bartels and Stewart's method. A must be stable.
    Matrix solveLyapunov(const Matrix& w) const;

    const ComplexMatrix& u() const { return u_; }

private:
    /// Turns the plane of k and k + 1 so that its first axis lies along (x, y), an eigenvector of that block.
    void triangulateBlock(std::size_t k, Complex x, Complex y);

    ComplexMatrix u_;
    ComplexMatrix t_;
};

} // namespace oscilla
