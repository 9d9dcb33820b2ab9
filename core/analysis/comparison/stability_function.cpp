#include "core/analysis/comparison/stability_function.h"

#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

Complex polynomialAt(const std::vector<double>& coefficients, Complex z) {
    Complex sum = 0;
    for (std::size_t power = coefficients.size(); power-- > 0;)
        sum = sum * z + coefficients[power];
    return sum;
}

} // namespace

// R - 1 = z b (I - z A)⁻¹ 1. Faddeev and LeVerrier's recursion gives det(I - z A) and its adjugate together.
StabilityFunction::StabilityFunction(const Tableau& tableau) : numerator_{0}, denominator_{1} {
    const std::size_t stages = tableau.b.size();
    Matrix a(stages, stages);
    for (std::size_t i = 0; i < stages; ++i)
        std::ranges::copy(tableau.a[i], &a(i, 0));
    const std::vector<double> ones(stages, 1.0);
    Matrix adjugateTerm = Matrix::identity(stages);
    for (std::size_t power = 1; power <= stages; ++power) {
        const std::vector<double> rowSums = adjugateTerm * ones;
        numerator_.push_back(std::inner_product(rowSums.begin(), rowSums.end(), tableau.b.begin(), 0.0));
        adjugateTerm = a * adjugateTerm;
        double trace = 0;
        for (std::size_t i = 0; i < stages; ++i)
            trace += adjugateTerm(i, i);
        denominator_.push_back(-trace / static_cast<double>(power));
        adjugateTerm = adjugateTerm + denominator_.back() * Matrix::identity(stages);
    }
}

StabilityFunction::StabilityFunction(int order) : numerator_{0, 1}, denominator_{1} {
    for (int power = 2; power <= order; ++power)
        numerator_.push_back(numerator_.back() / power);
}

Complex StabilityFunction::lessOne(Complex z) const {
    return polynomialAt(numerator_, z) / polynomialAt(denominator_, z);
}

Complex StabilityFunction::logarithm(Complex z) const {
    const double length = std::abs(z);
    double phase = 0;
    const auto follow = [&](Complex factor) {
        phase += std::remainder(std::arg(factor) - phase, 2 * std::numbers::pi);
    };
    for (double reach = 0.5; reach < std::min(length, 1e3); reach += std::max(0.5, reach / 8))
        follow((*this)(z * (reach / length)));
    const Complex change = lessOne(z);
    follow(1.0 + change);
    const double growth = std::abs(change) < 0.5 ? std::log1p(2 * change.real() + std::norm(change)) / 2
                                                 : std::log(std::abs(1.0 + change));
    return {growth, phase};
}

} // namespace oscilla
