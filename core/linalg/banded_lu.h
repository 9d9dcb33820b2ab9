#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace oscilla {

/// A band matrix that turns into its own LU factors, with partial pivoting, in time linear in its size.
class BandedLu {
public:
    /// Makes it a zero matrix with `lower` diagonals below the main one and `upper` above.
    void reset(std::size_t size, std::size_t lower, std::size_t upper);

    /// An entry within the band.
    double& operator()(std::size_t row, std::size_t column) { return values_[origin(row) + column]; }

    /// Returns false if the matrix is singular or not finite.
    bool factor();

    /// Replaces b by the x of A x = b.
    void solve(std::span<double> b) const;

private:
    /// Where column 0 of the row would be. Each row has room for the `lower` entries that pivoting adds.
    std::size_t origin(std::size_t row) const { return row * (2 * lower_ + upper_) + lower_; }

    std::size_t lower_ = 0;
    std::size_t upper_ = 0;
    std::vector<double> values_;
    std::vector<std::size_t> swaps_;
    std::vector<std::size_t> rowEnds_; ///< One past the last non-zero column of each row of U.
};

} // namespace oscilla
