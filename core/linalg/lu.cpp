#include "core/linalg/lu.h"

#include <algorithm>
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

} // namespace oscilla
