#include "ui/widgets/slider_scale.h"

#include "core/base/number_text.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

/// One, two or five times a power of ten: about a hundredth of the slider's length near `value`.
double grainNear(const SliderScale& scale, double value) {
    const double span =
        scale.isLogarithmic() ? value * std::log(scale.max / scale.min) : scale.max - scale.min;
    const double wanted = 1.05 * span / 100;
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    const double grain = decade * (wanted >= 5 * decade ? 5 : wanted >= 2 * decade ? 2 : 1);
    return scale.whole ? std::max(grain, 1.0) : grain;
}

/// The double nearest to the decimal, so that 3 × 0.1 is 0.3.
double multipleOfGrain(double count, double grain) {
    return parseNumber(roundedText(count * grain, 14)).value_or(count * grain);
}

} // namespace

double SliderScale::fractionOf(double value) const {
    if (!(value > min))
        return 0;
    if (value >= max)
        return 1;
    return isLogarithmic() ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min);
}

double SliderScale::valueAt(double fraction) const {
    if (fraction <= 0 || !(max > min))
        return min;
    if (fraction >= 1)
        return max;
    const double value =
        isLogarithmic() ? min * std::pow(max / min, fraction) : std::lerp(min, max, fraction);
    const double grain = grainNear(*this, value);
    if (std::abs(value - home) <= grain / 2 && home >= min && home <= max)
        return home;
    return std::clamp(multipleOfGrain(std::round(value / grain), grain), min, max);
}

double SliderScale::stepped(double value, int steps) const {
    // A typed value beyond the range is never thrown back against the key's direction.
    if (!(max > min) || (steps > 0 && value >= max) || (steps < 0 && value <= min))
        return value;
    if (value < min || value > max)
        return std::clamp(value, min, max);
    constexpr double slack = 1e-6;
    for (int step = 0; step < std::abs(steps); ++step) {
        const double grain = grainNear(*this, value);
        const double count =
            steps > 0 ? std::floor(value / grain + slack) + 1 : std::ceil(value / grain - slack) - 1;
        value = std::clamp(multipleOfGrain(count, grain), min, max);
    }
    return value;
}

} // namespace oscilla::ui
