#include "core/base/elementary/elementary.h"
#include "core/base/elementary/wide.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace oscilla::elementary {
namespace {

constexpr int octaveSteps = 64;

/// 2^(j/64)
constexpr auto stepsOfOctave = [] {
    std::array<Wide, octaveSteps> steps{1};
    Wide ratio = 1;
    for (int n = 12; n > 0; --n)
        ratio = 1 + ratio * logOfTwo / (n * octaveSteps);
    for (std::size_t j = 1; j < steps.size(); ++j)
        steps[j] = steps[j - 1] * ratio;
    return steps;
}();

/// With a head so short that its product with any count of octaves or their steps is exact.
constexpr Wide shortLogOfTwo{splitAt(35, logOfTwo.head).head,
                             splitAt(35, logOfTwo.head).tail + logOfTwo.tail};

double twoTo(std::int64_t exponent) {
    return std::bit_cast<double>((exponent + 1023) << 52);
}

/// e^x = (head + tail) 2^octaves
struct Exponential {
    Wide within;
    std::int64_t octaves = 0;
};

[[gnu::always_inline]] inline Exponential exponentialOf(double x, double xTail = 0) {
    const double shifted = x * (octaveSteps / logOfTwo.head) + wholeShift;
    const double count = shifted - wholeShift;
    const double rest = (x - count * (shortLogOfTwo.head / octaveSteps)) -
                        (count * (shortLogOfTwo.tail / octaveSteps) - xTail);
    constexpr std::array series{1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040};
    const double growth = rest + rest * rest * polynomial(rest, series);
    const std::int64_t steps = std::bit_cast<std::int64_t>(shifted) - std::bit_cast<std::int64_t>(wholeShift);
    const Wide base = stepsOfOctave[steps & (octaveSteps - 1)];
    return {{base.head, base.tail + base.head * growth}, steps >> 6};
}

/// e^(x + tail) 2^octaves, for any x.
[[gnu::always_inline]] inline double scaledExponential(double x, double tail = 0, int octaves = 0) {
    if (!(std::abs(x) < 800))
        return x < 0 ? 0 : x + std::numeric_limits<double>::infinity();
    const Exponential power = exponentialOf(x, tail);
    const std::int64_t all = power.octaves + octaves;
    if (std::abs(x) < 700)
        return power.within.rounded() * twoTo(all);
    return power.within.rounded() * twoTo(all / 2) * twoTo(all - all / 2);
}

/// e^x - 1, for x from 0 to 700.
[[gnu::always_inline]] inline Wide exponentialLessOne(double x) {
    if (x < 0.1) {
        constexpr std::array series{1.0 / 2,    1.0 / 6,     1.0 / 24,     1.0 / 120,     1.0 / 720,
                                    1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800};
        return {x, x * x * polynomial(x, series)};
    }
    const Exponential power = exponentialOf(x);
    const double scale = twoTo(power.octaves);
    return {power.within.head * scale - 1, power.within.tail * scale};
}

/// A mantissa near 3/4 + j/256, times the short `inverse`, is close to 1.
struct LogarithmStep {
    double inverse = 0;
    Wide logarithm; ///< Of 1/inverse.
};

constexpr auto logarithmSteps = [] {
    std::array<LogarithmStep, 193> steps;
    for (int j = 0; j < std::ssize(steps); ++j) {
        const double inverse = splitAt(12, 256.0 / (192 + j)).head;
        const Wide ratio = Wide(1 - inverse) / (1 + inverse); // The logarithm is twice its atanh.
        const Wide square = ratio * ratio;
        Wide sum = 0;
        for (int power = 33; power > 0; power -= 2)
            sum = Wide(2) / power + square * sum;
        steps[j] = {inverse, ratio * sum};
    }
    return steps;
}();

/// Right to 62 bits or more, for a finite x above 0. The tail is small, but not below the head's last bit.
[[gnu::always_inline]] inline Wide logarithmOf(double x) {
    const bool isSubnormal = x < std::numeric_limits<double>::min();
    const auto bits = std::bit_cast<std::int64_t>(isSubnormal ? x * 0x1p54 : x);
    const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(0.75)) >> 52;
    const std::int64_t mantissaBits = bits - (exponent << 52);
    const auto mantissa = std::bit_cast<double>(mantissaBits);
    const auto head = std::bit_cast<double>(mantissaBits & ~std::int64_t{0x1FFF});
    const LogarithmStep& step =
        logarithmSteps[std::bit_cast<std::uint64_t>(mantissa + (0x1p44 - 0.75)) & 0xFF];

    const Wide rest = orderedSum(head * step.inverse - 1, (mantissa - head) * step.inverse);
    constexpr std::array series{1.0 / 3, -1.0 / 4, 1.0 / 5, -1.0 / 6, 1.0 / 7, -1.0 / 8};
    const double bend = rest.head * rest.head * (rest.head * polynomial(rest.head, series) - 0.5);
    const auto octaves = static_cast<double>(exponent - (isSubnormal ? 54 : 0));
    const Wide coarse = orderedSum(octaves * shortLogOfTwo.head, step.logarithm.head);
    const Wide sum = orderedSum(coarse.head, rest.head);
    const double small = (octaves * shortLogOfTwo.tail + step.logarithm.tail) + (coarse.tail + rest.tail);
    return {sum.head, (small + sum.tail) + bend};
}

bool hasFiniteLogarithm(double x) {
    return x > 0 && x <= std::numeric_limits<double>::max();
}

/// log(1 + x), for x from 0 up.
double logarithmOfOnePlus(double x) {
    if (!hasFiniteLogarithm(x))
        return x;
    const Wide sum = exactSum(1, x);
    const Wide logarithm = logarithmOf(sum.head);
    return logarithm.head + (logarithm.tail + sum.tail / sum.head);
}

/// Beyond this, x² + 1 rounds to x².
constexpr double farFromOne = 0x1p28;

} // namespace

double exp(double x) {
    return scaledExponential(x);
}

// The C library is left the cases whose answers the standard gives exactly.

double log(double x) {
    return hasFiniteLogarithm(x) ? logarithmOf(x).rounded() : std::log(x);
}

double log10(double x) {
    constexpr Wide perDecade{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
    return hasFiniteLogarithm(x) ? (logarithmOf(x) * perDecade).head : std::log(x);
}

double pow(double base, double exponent) {
    if (!hasFiniteLogarithm(std::abs(base)) || !(std::abs(exponent) < 0x1p100))
        return std::pow(base, exponent);
    if (base < 0 && exponent != std::floor(exponent))
        return NAN;
    const Wide logarithm = logarithmOf(std::abs(base));
    const Wide power = exactProduct(exponent, logarithm.head);
    const Wide whole = orderedSum(power.head, power.tail + exponent * logarithm.tail);
    const double size = scaledExponential(whole.head, whole.tail);
    return base < 0 && exponent != 2 * std::floor(exponent / 2) ? -size : size;
}

double sinh(double x) {
    if (!(std::abs(x) < 20))
        return std::copysign(scaledExponential(std::abs(x), 0, -1), x);
    const Wide rise = exponentialLessOne(std::abs(x));
    return std::copysign((rise.head + (rise.tail + rise.rounded() / (rise.rounded() + 1))) / 2, x);
}

double cosh(double x) {
    const double half = scaledExponential(std::abs(x), 0, -1);
    return half + 0.25 / half;
}

double tanh(double x) {
    if (!(std::abs(x) < 20))
        return std::isnan(x) ? x : std::copysign(1.0, x);
    const double rise = exponentialLessOne(2 * std::abs(x)).rounded();
    return std::copysign(rise > 2 ? 1 - 2 / (rise + 2) : rise / (rise + 2), x);
}

double asinh(double x) {
    const double size = std::abs(x);
    if (size > farFromOne)
        return std::copysign(log(size) + logOfTwo.head, x);
    return std::copysign(logarithmOfOnePlus(size + size * size / (1 + std::sqrt(1 + size * size))), x);
}

double acosh(double x) {
    if (x > farFromOne)
        return log(x) + logOfTwo.head;
    return x >= 1 ? logarithmOfOnePlus((x - 1) + std::sqrt((x - 1) * (x + 1))) : NAN;
}

double atanh(double x) {
    const double size = std::abs(x);
    return size <= 1 ? std::copysign(logarithmOfOnePlus(2 * size + 2 * size * size / (1 - size)) / 2, x)
                     : NAN;
}

} // namespace oscilla::elementary
