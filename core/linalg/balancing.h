#pragma once

#include "core/linalg/matrix.h"

namespace oscilla {

/// Powers of two d for which the rows and columns of D⁻¹ A D have like sizes (Osborne's iteration).
std::vector<double> balancingScales(Matrix a);

/// D⁻¹ A D: the same map in the variables x / d. With powers of two it rounds nothing.
Matrix rescaled(Matrix a, std::span<const double> scales);

/// Which indices a walk can reach from `starts`, going from j to i wherever A(i, j) is not zero.
std::vector<bool> reachableIndices(const Matrix& a, std::span<const std::size_t> starts);

/// The indices of each diagonal block of the finest block-triangular form that a permutation gives.
std::vector<std::vector<std::size_t>> irreducibleBlocks(const Matrix& a);

} // namespace oscilla
