#include "ui/charts/scale.h"

namespace oscilla::ui {

double coordinateOf(const Axis& axis, double value) {
    if (!std::isfinite(value))
        return NAN;
    if (!axis.logarithmic)
        return value;
    value = std::max(value, axis.floor);
    return value > 0 ? std::log10(value) : -HUGE_VAL;
}

Range coordinatesOf(const Axis& axis, const Range& values) {
    if (!axis.logarithmic)
        return values;
    return {std::log10(values.min), std::log10(values.max)};
}

double valueAt(const Axis& axis, double coordinate) {
    return axis.logarithmic ? std::pow(10.0, coordinate) : coordinate;
}

Range drawableRange(Range range, bool logarithmic) {
    const double limit = logarithmic ? 308 : 4e307;
    if (!std::isfinite(range.min))
        range.min = std::isfinite(range.max) ? range.max - (logarithmic ? 6 : std::abs(range.max)) : 0;
    if (!std::isfinite(range.max))
        range.max = range.min + (logarithmic ? 6 : std::max(1.0, std::abs(range.min)));
    const double low = std::clamp(std::min(range.min, range.max), -limit, limit);
    const double high = std::clamp(std::max(range.min, range.max), -limit, limit);
    const double size = std::max(std::abs(low), std::abs(high));
    // Twenty roundings apart is the least at which ticks still differ.
    const double least = logarithmic ? 1e-6 : std::max(size * 4e-15, 1e-290);
    if (high - low >= least)
        return {low, high};
    const double constantMargin = logarithmic || size < 1e-290 ? 1 : size / 10;
    const double margin = low == high ? constantMargin : least;
    return {low - margin, high + margin};
}

} // namespace oscilla::ui
