#include "core/analysis/sweep/tangent.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {

std::vector<double> firstDisturbance(std::size_t stateCount) {
    std::vector<double> disturbance(stateCount);
    for (std::size_t i = 0; i < stateCount; ++i)
        disturbance[i] = std::cos(static_cast<double>(i * i));
    return disturbance;
}

bool Growth::rescale(std::span<double> disturbance) {
    double largest = 0;
    for (const double part : disturbance)
        largest = std::max(largest, std::abs(part));
    if ((largest > 0x1p-4 && largest < 0x1p8) || largest == 0 || !std::isfinite(largest))
        return false;
    const int exponent = std::ilogb(largest);
    for (double& part : disturbance)
        part = std::ldexp(part, -exponent);
    doublings_ += exponent;
    return true;
}

void Growth::begin(double time, std::span<const double> disturbance) {
    firstTime_ = time;
    firstLogLength_ = logLength(disturbance);
}

double Growth::rate(double time, std::span<const double> disturbance) const {
    return (logLength(disturbance) - firstLogLength_) / (time - firstTime_);
}

double Growth::logLength(std::span<const double> disturbance) const {
    const double length = std::accumulate(disturbance.begin(), disturbance.end(), 0.0,
                                          [](double sum, double part) { return std::hypot(sum, part); });
    return std::log(length) + doublings_ * std::numbers::ln2;
}

TangentSystem::TangentSystem(System& base)
    : base_(base), structure_(base.structure()), slopes_(structure_.pattern.size()) {
    const std::size_t n = structure_.stateCount;
    structure_.stateCount = 2 * n;
    for (const auto& [position, velocity] : base.structure().pairs)
        structure_.pairs.push_back({n + position, n + velocity});
    for (const auto& [row, column] : base.structure().pattern)
        structure_.pattern.push_back({n + row, n + column});
}

double TangentSystem::rates(double time, std::span<const double> state, std::span<double> rates) {
    const std::size_t n = structure_.stateCount / 2;
    base_.jacobian(time, state.first(n), slopes_);
    std::ranges::fill(rates.subspan(n, n), 0.0);
    for (std::size_t k = 0; k < slopes_.size(); ++k)
        rates[n + structure_.pattern[k].row] += slopes_[k] * state[n + structure_.pattern[k].column];
    return base_.rates(time, state.first(n), rates.first(n));
}

void TangentSystem::jacobian(double time, std::span<const double> state, std::span<double> values) {
    const auto block = values.first(slopes_.size());
    base_.jacobian(time, state.first(structure_.stateCount / 2), block);
    std::ranges::copy(block, values.subspan(block.size()).begin());
}

std::string TangentSystem::explainNonFinite(double time, std::span<const double> state) {
    const std::string cause = base_.explainNonFinite(time, state.first(structure_.stateCount / 2));
    return cause.empty() ? "the equations have no finite slope, which the Lyapunov exponent needs" : cause;
}

} // namespace oscilla
