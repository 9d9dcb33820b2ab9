#include "core/analysis/comparison/mode_response.h"

#include "core/analysis/comparison/step_matrix.h"
#include "core/analysis/linear/poles/poles.h"
#include "core/base/bisection.h"

namespace oscilla {
namespace {

constexpr double factorRounding = 16 * std::numeric_limits<double>::epsilon();
constexpr std::size_t mostCoupledStates = 40;

Complex largestFactor(const std::vector<Complex>& factors) {
    return std::ranges::max(factors, {}, [](Complex factor) { return std::abs(factor); });
}

/// `rounding` is that of log R. A growth within it of the true one is the true one.
ModeDistortion distortionFrom(Complex pole, Complex logFactor, double step, double rounding) {
    if (std::abs(logFactor.real() - pole.real() * step) <= rounding)
        return {pole, {pole.real(), logFactor.imag() / step}};
    return {pole, logFactor / step};
}

ModeDistortion distortionFromFactor(Complex pole, Complex factor, double step) {
    return distortionFrom(pole, std::log(Complex(factor.real(), std::abs(factor.imag()))), step,
                          factorRounding);
}

} // namespace

double ModeDistortion::numericalDampingRatio() const {
    return 0 -
           (std::isinf(apparent.real()) ? std::copysign(1.0, apparent.real())
                                        : apparent.real() / std::abs(apparent)) -
           dampingRatio();
}

ModeResponse::ModeResponse(const Method& method, const MethodOptions& options)
    : method_(&method), options_(options) {
    if (method.tableau)
        function_.emplace(*method.tableau);
    else if (method.sumsSeries())
        function_.emplace(orderOf(method, options));
}

std::vector<Complex> ModeResponse::stepFactors(const Matrix& a, const std::vector<StatePair>& pairs,
                                               double step) const {
    if (const std::optional<Matrix> matrix = stepMatrix(*method_, options_, a, pairs, step))
        return eigenvalues(*matrix);
    return std::vector<Complex>(a.rows(), std::numeric_limits<double>::infinity());
}

std::vector<Complex> ModeResponse::loneFactors(Complex z) const {
    const double length = std::abs(z);
    if (z.imag() == 0)
        return stepFactors({{z.real() / length}}, {}, length);
    return stepFactors({{0, 1}, {-1, 2 * z.real() / length}}, {{0, 1}}, length);
}

ModeDistortion ModeResponse::of(Complex pole, double step) const {
    const Complex z = pole * step;
    if (method_->family == Family::Exact || z == 0.0)
        return {pole, pole};
    if (function_)
        return distortionFrom(pole, function_->logarithm(z), step,
                              factorRounding * std::min(std::abs(z), 1.0));
    // The principal roots are the complex pair, for as long as there is one.
    const std::vector<Complex> factors = loneFactors(z);
    const auto turning = std::ranges::find_if(factors, [](Complex factor) { return factor.imag() > 0; });
    return distortionFromFactor(
        pole, pole.imag() != 0 && turning != factors.end() ? *turning : largestFactor(factors), step);
}

std::vector<ModeDistortion> ModeResponse::of(const ModelModes& modes, double step) const {
    std::vector<ModeDistortion> distortions;
    for (const Complex pole : modes.poles)
        if (pole != 0.0)
            distortions.push_back(of(pole, step));
    if (function_ || method_->family == Family::Exact || !modes.isComplete() ||
        modes.a.rows() > mostCoupledStates)
        return distortions;

    // Each mode takes the eigenvalue nearest to the one that it would have on its own.
    std::vector<Complex> alone;
    for (const ModeDistortion& mode : distortions)
        alone.push_back(std::exp(mode.apparent * step));
    const std::vector<Complex> factors = stepFactors(modes.a, modes.pairs, step);
    const std::vector<std::size_t> matches = nearestMatches(alone, factors);
    for (std::size_t i = 0; i < distortions.size(); ++i)
        distortions[i] = distortionFromFactor(distortions[i].pole, factors[matches[i]], step);

    // A root that no mode claimed may still be the one that blows the run up.
    const auto growth = [](const ModeDistortion& mode) { return mode.apparent.real(); };
    if (const Complex largest = largestFactor(factors);
        !distortions.empty() && std::abs(largest) > 1.001 &&
        std::log(std::abs(largest)) > 1.001 * step * growth(std::ranges::max(distortions, {}, growth)))
        distortions.back() = distortionFromFactor(distortions.back().pole, largest, step);
    return distortions;
}

double ModeResponse::spectralRadius(double omegaStep) const {
    if (method_->family == Family::Exact)
        return 1;
    const Complex z(0, omegaStep);
    return std::abs(function_ ? (*function_)(z) : largestFactor(loneFactors(z)));
}

double ModeResponse::stableLimit() const {
    // Long steps make the pair of roots nearly double, and so more sensitive to rounding.
    const auto grows = [this](double x) { return spectralRadius(x) > 1 + 1e-14 * (1 + x * x); };
    constexpr double shortest = 0.2;
    if (grows(shortest))
        return 0;
    double stable = shortest;
    double unstable = shortest;
    for (; !grows(unstable); unstable *= 1.1) {
        if (unstable > 1e3)
            return std::numeric_limits<double>::infinity();
        stable = unstable;
    }
    return bisected({stable, unstable}, 40, grows).before;
}

} // namespace oscilla
