#pragma once

#include <cstddef>
#include <vector>

namespace oscilla {

/// Solves a small system whose matrix is about positive semidefinite, and finds the rows that depend on
/// others. Their unknowns are 0. Once it has seen a size, it allocates nothing.
class SemidefiniteSolver {
public:
    /// Starts a system of zeros.
    void reset(std::size_t count);
    double& entry(std::size_t row, std::size_t column) { return entries_[row * (count_ + 1) + column]; }
    double& right(std::size_t row) { return entry(row, count_); }

    /// Earlier rows are kept rather than later ones, unless their pivots are far smaller, and the first
    /// `privileged` ones before all others.
    void solve(std::size_t privileged = 0);

    double solution(std::size_t row) const { return solution_[row]; }
    bool isDependent(std::size_t row) const { return !isPivot_[row]; }
    std::size_t rank() const { return order_.size(); }
    /// 0 if a row is dependent.
    double leastPivot() const;

private:
    bool eliminateOneOf(std::size_t first, std::size_t end);

    std::size_t count_ = 0;
    std::vector<double> entries_, inverseDiagonal_, solution_;
    std::vector<char> isPivot_;
    std::vector<std::size_t> order_;
};

} // namespace oscilla
