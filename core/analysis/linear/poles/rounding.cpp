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

} // namespace oscilla
