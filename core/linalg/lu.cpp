#include "core/linalg/lu.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oscilla {

Lu::Lu(Matrix a) : factors_(std::move(a)), swaps_(factors_.rows()) {
    factor();
}

Matrix& Lu::reset(std::size_t size) {
    if (swaps_.size() != size)
        *this = Lu(Matrix(size, size));
    std::ranges::fill(factors_.values(), 0.0);
    return factors_;
}

void Lu::factor() {
    const std::size_t size = factors_.rows();
    for (std::size_t k = 0; k < size; ++k) {
        std::size_t pivot = k;
        for (std::size_t i = k + 1; i < size; ++i)
            if (std::abs(factors_(i, k)) > std::abs(factors_(pivot, k)))
                pivot = i;
        swaps_[k] = pivot;
        double* top = &factors_(k, 0);
        if (pivot != k)
            std::swap_ranges(top, top + size, &factors_(pivot, 0));
        for (std::size_t i = k + 1; i < size; ++i) {
            double* row = &factors_(i, 0);
            if (row[k] == 0)
                continue;
            const double factor = row[k] /= top[k];
            for (std::size_t j = k + 1; j < size; ++j)
                row[j] -= factor * top[j];
        }
    }
}

bool Lu::singular() const {
    for (std::size_t i = 0; i < factors_.rows(); ++i)
        if (factors_(i, i) == 0 || !std::isfinite(factors_(i, i)))
            return true;
    return false;
}

void Lu::solve(std::span<double> b) const {
    for (std::size_t i = 0; i < b.size(); ++i) {
        std::swap(b[i], b[swaps_[i]]);
        double sum = b[i];
        for (std::size_t j = 0; j < i; ++j)
            sum -= factors_(i, j) * b[j];
        b[i] = sum;
    }
    for (std::size_t i = b.size(); i-- > 0;) {
        double sum = b[i];
        for (std::size_t j = i + 1; j < b.size(); ++j)
            sum -= factors_(i, j) * b[j];
        b[i] = sum / factors_(i, i);
    }
}

void Lu::solveColumns(Matrix& b) const {
    const std::size_t size = b.rows();
    const std::size_t width = b.columns();
    // Four columns at a time stay in registers, and their sums don't wait for each other.
    const auto subtractRows = [&](std::size_t row, std::size_t first, std::size_t end, double factor) {
        const double* weights = factors_.row(row).data();
        for (std::size_t column = 0; column < width; column += 4) {
            const std::size_t last = std::min<std::size_t>(3, width - 1 - column);
            const std::array<std::size_t, 4> at{0, std::min<std::size_t>(1, last),
                                                std::min<std::size_t>(2, last), last};
            double* own = &b(row, column);
            std::array sums{own[at[0]], own[at[1]], own[at[2]], own[at[3]]};
            for (std::size_t j = first; j < end; ++j) {
                const double* other = &b(j, column);
                sums = {sums[0] - weights[j] * other[at[0]], sums[1] - weights[j] * other[at[1]],
                        sums[2] - weights[j] * other[at[2]], sums[3] - weights[j] * other[at[3]]};
            }
            for (std::size_t k = 0; k <= last; ++k)
                own[k] = factor * sums[k];
        }
    };
    for (std::size_t i = 0; i < size; ++i) {
        if (swaps_[i] != i)
            std::swap_ranges(&b(i, 0), &b(i, 0) + width, &b(swaps_[i], 0));
        subtractRows(i, 0, i, 1);
    }
    for (std::size_t i = size; i-- > 0;)
        subtractRows(i, i + 1, size, 1 / factors_(i, i));
}

} // namespace oscilla
