#include "core/linalg/banded_lu.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

void BandedLu::reset(std::size_t size, std::size_t lower, std::size_t upper) {
    lower_ = lower;
    upper_ = upper;
    values_.assign(size * (2 * lower + upper + 1), 0.0);
    swaps_.resize(size);
    rowEnds_.resize(size);
}

bool BandedLu::factor() {
    const std::size_t size = swaps_.size();
    for (std::size_t k = 0; k < size; ++k) {
        const std::size_t bottom = std::min(size, k + lower_ + 1);
        std::size_t end = std::min(size, k + lower_ + upper_ + 1);
        std::size_t pivot = k;
        for (std::size_t i = k + 1; i < bottom; ++i)
            if (std::abs((*this)(i, k)) > std::abs((*this)(pivot, k)))
                pivot = i;
        swaps_[k] = pivot;
        double* top = &values_[origin(k)];
        if (pivot != k)
            std::swap_ranges(top + k, top + end, &(*this)(pivot, k));
        if (top[k] == 0 || !std::isfinite(top[k]))
            return false;
        while (top[end - 1] == 0)
            --end;
        rowEnds_[k] = end;

        // The diagonal keeps its reciprocal, which takes the division out of every solve.
        top[k] = 1 / top[k];
        for (std::size_t i = k + 1; i < bottom; ++i) {
            double* row = &values_[origin(i)];
            if (row[k] == 0)
                continue;
            const double factor = row[k] *= top[k];
            for (std::size_t j = k + 1; j < end; ++j)
                row[j] -= factor * top[j];
        }
    }
    return true;
}

void BandedLu::solve(std::span<double> b) const {
    for (std::size_t k = 0; k < b.size(); ++k) {
        std::swap(b[k], b[swaps_[k]]);
        const double known = b[k];
        const std::size_t bottom = std::min(b.size(), k + lower_ + 1);
        for (std::size_t i = k + 1; i < bottom; ++i)
            b[i] -= values_[origin(i) + k] * known;
    }
    for (std::size_t i = b.size(); i-- > 0;) {
        const double* row = &values_[origin(i)];
        double sum = b[i];
        for (std::size_t j = rowEnds_[i] - 1; j > i; --j)
            sum -= row[j] * b[j];
        b[i] = sum * row[i];
    }
}

} // namespace oscilla
