#include "core/analysis/sweep/growth.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {

namespace {

template <class Number>
std::span<Number> disturbanceIn(std::span<Number> point) {
    return point.subspan(point.size() / 2, point.size() / 2);
}

} // namespace

bool Growth::rescale(std::span<double> point) {
    const std::span<double> disturbance = disturbanceIn(point);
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

void Growth::begin(double time, std::span<const double> point) {
    firstTime_ = time;
    firstLogLength_ = logLength(point);
}

double Growth::rate(double time, std::span<const double> point) const {
    const double last = logLength(point); // -∞ once a contact or friction has stopped every disturbance.
    return last == -HUGE_VAL ? last : (last - firstLogLength_) / (time - firstTime_);
}

double Growth::logLength(std::span<const double> point) const {
    const std::span<const double> disturbance = disturbanceIn(point);
    const double length = std::accumulate(disturbance.begin(), disturbance.end(), 0.0,
                                          [](double sum, double part) { return std::hypot(sum, part); });
    return std::log(length) + doublings_ * std::numbers::ln2;
}

} // namespace oscilla
