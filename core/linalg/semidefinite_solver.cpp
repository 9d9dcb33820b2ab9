#include "core/linalg/semidefinite_solver.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

void SemidefiniteSolver::reset(std::size_t count) {
    count_ = count;
    entries_.assign(count * (count + 1), 0);
    solution_.assign(count, 0);
    isPivot_.assign(count, false);
    inverseDiagonal_.resize(count);
    order_.clear();
}

void SemidefiniteSolver::solve(std::size_t privileged) {
    for (std::size_t i = 0; i < count_; ++i)
        inverseDiagonal_[i] = std::isnormal(entry(i, i)) ? 1 / std::abs(entry(i, i)) : 0;
    while (eliminateOneOf(0, privileged)) {
    }
    while (eliminateOneOf(privileged, count_)) {
    }
    for (auto row = order_.rbegin(); row != order_.rend(); ++row) {
        double rest = right(*row);
        for (auto later = order_.rbegin(); later != row; ++later)
            rest -= entry(*row, *later) * solution_[*later];
        solution_[*row] = rest / entry(*row, *row);
    }
}

double SemidefiniteSolver::leastPivot() const {
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < count_; ++i)
        least = std::min(least, isPivot_[i] ? std::abs(entries_[i * (count_ + 2)]) : 0);
    return least;
}

// What is left of a diagonal entry is the squared sine of its row's angle to those that are taken.
bool SemidefiniteSolver::eliminateOneOf(std::size_t first, std::size_t end) {
    constexpr double dependent = 1e-11;
    const auto shareLeft = [this](std::size_t i) {
        return isPivot_[i] ? 0 : std::abs(entry(i, i)) * inverseDiagonal_[i];
    };
    double best = 0;
    for (std::size_t i = first; i < end; ++i)
        best = std::max(best, shareLeft(i));
    if (best <= dependent)
        return false;
    std::size_t pivot = first;
    while (!(shareLeft(pivot) >= 0.01 * best))
        ++pivot;
    isPivot_[pivot] = true;
    order_.push_back(pivot);
    for (std::size_t i = 0; i < count_; ++i) {
        if (isPivot_[i] || entry(i, pivot) == 0)
            continue;
        const double factor = entry(i, pivot) / entry(pivot, pivot);
        for (std::size_t j = 0; j <= count_; ++j)
            entry(i, j) -= factor * entry(pivot, j);
    }
    return true;
}

} // namespace oscilla
