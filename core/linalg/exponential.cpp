#include "core/linalg/exponential.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace oscilla {
namespace {

double largestRowSum(const Matrix& a) {
    double largest = 0;
    for (std::size_t i = 0; i < a.rows(); ++i) {
        double sum = 0;
        for (const double value : a.row(i))
            sum += std::abs(value);
        if (std::isnan(sum))
            return sum;
        largest = std::max(largest, sum);
    }
    return largest;
}

/// exp(a) - I for a norm up to 1/4, by Taylor's series to a¹², as a polynomial in a³.
Matrix smallExponentialLessOne(const Matrix& a) {
    const Matrix a2 = a * a;
    const Matrix a3 = a2 * a;
    const auto threeTerms = [&](double first) {
        return (1 / first) * (a + (1 / (first + 1)) * (a2 + (1 / (first + 2)) * a3));
    };
    Matrix sum = threeTerms(10);
    for (const double first : {7.0, 4.0, 1.0})
        sum = threeTerms(first) + (1 / (first * (first + 1) * (first + 2))) * (a3 * sum);
    return sum;
}

} // namespace

// Scaling and squaring. What is squared is E = exp - I, as 2E + E², because I + E would round away a slow
// mode's small E. Once every mode has decayed it is the other way about, and exp itself is squared.
Matrix exponential(const Matrix& a) {
    const double norm = largestRowSum(a);
    if (!std::isfinite(norm))
        return std::numeric_limits<double>::quiet_NaN() * a;
    int squarings = norm > 0.25 ? std::ilogb(norm) + 3 : 0;

    const Matrix identity = Matrix::identity(a.rows());
    Matrix lessOne = smallExponentialLessOne(std::ldexp(1.0, -squarings) * a);
    for (; squarings > 0 && largestRowSum(identity + lessOne) > 0.5; --squarings)
        lessOne = 2 * lessOne + lessOne * lessOne;
    Matrix result = identity + lessOne;
    for (; squarings > 0; --squarings)
        result = result * result;
    return result;
}

} // namespace oscilla
