#pragma once

#include "core/linalg/matrix.h"

namespace oscilla {

/// A = U diag(values) Vᵀ, thin: with k = min(rows, columns), U and V have k orthonormal columns.
struct SingularValueDecomposition {
    Matrix u;
    std::vector<double> values; ///< Descending.
    Matrix v;
};

/// By Jacobi rotations: accurate, and meant for up to about a hundred columns. Throws MathError unless
/// finite.
SingularValueDecomposition singularValueDecomposition(const Matrix& a);

/// The shortest x among those that minimise |A x - b|, by a complete orthogonal decomposition. A pivot below
/// `tolerance` times the largest counts as zero.
std::vector<double> minimumNormSolution(const Matrix& a, std::span<const double> b, double tolerance = 1e-13);

/// From QR with column pivoting: a square orthogonal Q whose leading columns span the range of A.
struct RangeBasis {
    Matrix q;
    std::vector<double> pivots; ///< |R(i, i)|, descending.

    std::size_t rank(double threshold) const;
};

RangeBasis rangeBasis(const Matrix& a);

} // namespace oscilla
