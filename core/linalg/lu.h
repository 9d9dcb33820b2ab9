#pragma once

#include "core/linalg/matrix.h"

namespace oscilla {

/// The LU factors of a square matrix, with partial pivoting.
class Lu {
public:
    Lu() = default;
    explicit Lu(Matrix a);

    /// A matrix of zeros in the same memory, to be filled before factor().
    Matrix& reset(std::size_t size);
    void factor();

    /// Whether a pivot is zero or not finite. Solutions are then not finite either.
    bool singular() const;

    /// Replaces b by the x of A x = b. Allocates nothing.
    void solve(std::span<double> b) const;
    /// The same for each column of b, and quicker than one by one.
    void solveColumns(Matrix& b) const;

private:
    Matrix factors_;
    std::vector<std::size_t> swaps_; ///< Row i changed places with row swaps_[i].
};

} // namespace oscilla
