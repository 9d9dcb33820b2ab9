#include "core/analysis/linear/poles/rounding.h"

#include <cmath>
#include <limits>
#include <random>

namespace oscilla {

std::vector<double> jittered(std::span<const double> values) {
    std::minstd_rand random(values.size() + 1);
    std::vector<double> result(values.begin(), values.end());
    for (double& value : result) {
        const auto draw = random() >> 8;
        const double units = static_cast<double>(4 + draw % 15) * ((draw >> 12) % 2 == 0 ? 1 : -1);
        value *= 1 + units * std::numeric_limits<double>::epsilon();
    }
    return result;
}

double sumOrZero(double a, double b) {
    return std::abs(a + b) <= 1e-13 * std::abs(a) ? 0 : a + b;
}

Matrix productOrZero(const Matrix& a, const Matrix& b) {
    const auto sizesOf = [](Matrix matrix) {
        for (double& value : matrix.values())
            value = std::abs(value);
        return matrix;
    };
    const Matrix terms = sizesOf(a) * sizesOf(b);
    Matrix product = a * b;
    for (std::size_t i = 0; i < product.values().size(); ++i)
        if (std::abs(product.values()[i]) < 1e-12 * terms.values()[i])
            product.values()[i] = 0;
    return product;
}

} // namespace oscilla
