#include "core/base/elementary/elementary.h"
#include "core/base/elementary/rough.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;

namespace {

/// The C library's extended precision is the judge. Where it has no more bits, its own error counts too.
constexpr double judgesUlps = std::numeric_limits<long double>::digits > 53 ? 0 : 2;

double ulpsBetween(double value, long double truth) {
    const auto rounded = static_cast<double>(truth);
    if (!std::isfinite(rounded) || truth == 0)
        return (std::isnan(rounded) ? std::isnan(value)
                                    : value == rounded && std::signbit(value) == std::signbit(rounded))
                   ? 0
                   : HUGE_VAL;
    const double ulp = std::ldexp(1.0, std::max(std::ilogb(rounded), -1022) - 52);
    return std::isnan(value) ? HUGE_VAL : static_cast<double>(std::abs(value - truth) / ulp);
}

constexpr double specialArguments[] = {0.0,  -0.0,   1,      -1,    2,        -3,       0.5,
                                       -0.5, 5e-324, 1e-310, 1e300, -1e300,   709.7,    -745.1,
                                       710,  1e8,    1e22,   NAN,   INFINITY, -INFINITY};

/// Ordinary sizes, all sizes, the neighbourhood of 1, and that of the sine's zeros.
double anyArgument(std::mt19937_64& random) {
    const double unit = std::uniform_real_distribution(-1.0, 1.0)(random);
    switch (random() % 8) {
    case 0: return std::ldexp(unit, static_cast<int>(random() % 2098) - 1074);
    case 1: return std::ldexp(unit, static_cast<int>(random() % 64) - 30);
    case 2: return 1 + std::ldexp(unit, -static_cast<int>(random() % 50));
    case 3: return static_cast<double>(random() >> (30 + random() % 30)) * std::numbers::pi / 2;
    case 4: return unit;
    default: return 8 * unit;
    }
}

constexpr int argumentCount = 40'000;

} // namespace

TEST_CASE("each function of one number keeps its stated error") {
    struct Case {
        const char* name;
        double (*own)(double);
        long double (*judge)(long double);
        double ulps;
    };
    const Case cases[] = {
        {"sin", elementary::sin, sinl, 1},         {"cos", elementary::cos, cosl, 1},
        {"tan", elementary::tan, tanl, 1},         {"asin", elementary::asin, asinl, 1},
        {"acos", elementary::acos, acosl, 1},      {"atan", elementary::atan, atanl, 1},
        {"exp", elementary::exp, expl, 1},         {"log", elementary::log, logl, 1},
        {"log10", elementary::log10, log10l, 1},   {"erf", elementary::erf, erfl, 1.5},
        {"sinh", elementary::sinh, sinhl, 2.5},    {"cosh", elementary::cosh, coshl, 2.5},
        {"tanh", elementary::tanh, tanhl, 2.5},    {"asinh", elementary::asinh, asinhl, 2.5},
        {"acosh", elementary::acosh, acoshl, 2.5}, {"atanh", elementary::atanh, atanhl, 2.5}};
    std::mt19937_64 random(1);
    for (const Case& each : cases) {
        std::pair worst(0.0, 0.0);
        for (int i = 0; i < argumentCount; ++i) {
            const double x = i < std::ssize(specialArguments) ? specialArguments[i] : anyArgument(random);
            worst = std::max(worst, {ulpsBetween(each.own(x), each.judge(x)), x});
        }
        CHECK_MESSAGE(worst.first <= each.ulps + judgesUlps, std::string(each.name), " at ", worst.second);
    }
}

TEST_CASE("each function of two numbers keeps its stated error") {
    struct Case {
        const char* name;
        double (*own)(double, double);
        long double (*judge)(long double, long double);
        double ulps;
    };
    constexpr int specials = std::ssize(specialArguments);
    std::mt19937_64 random(2);
    for (const Case& each :
         {Case{"pow", elementary::pow, powl, 1}, Case{"atan2", elementary::atan2, atan2l, 1},
          Case{"hypot", elementary::hypot, hypotl, 1.5}}) {
        std::tuple worst(0.0, 0.0, 0.0);
        for (int i = 0; i < argumentCount; ++i) {
            const bool isSpecial = i < specials * specials;
            const double a = isSpecial ? specialArguments[i / specials] : anyArgument(random);
            const double b = isSpecial ? specialArguments[i % specials] : anyArgument(random);
            worst = std::max(worst, {ulpsBetween(each.own(a, b), each.judge(a, b)), a, b});
        }
        const auto [ulps, a, b] = worst;
        CHECK_MESSAGE(ulps <= each.ulps + judgesUlps, std::string(each.name), " at ", a, ", ", b);
    }
}

TEST_CASE("answers that a double can hold are exact") {
    double decade = 1;
    for (int power = 0; power <= 22; ++power, decade *= 10) {
        CHECK_EQ(elementary::pow(10, power), decade);
        CHECK_EQ(elementary::log10(decade), power);
    }
    CHECK_EQ(elementary::pow(-3, 5), -243);
    CHECK_EQ(elementary::pow(16, 0.75), 8);
    CHECK_EQ(elementary::hypot(3, -4), 5);
    CHECK_EQ(elementary::cos(0), 1);
    CHECK_EQ(elementary::cos(std::numbers::pi), -1);
    CHECK_EQ(elementary::sin(std::numbers::pi / 2), 1);
    CHECK_EQ(4 * elementary::atan(1), std::numbers::pi);
    CHECK_EQ(elementary::acos(-1), std::numbers::pi);
    CHECK_EQ(elementary::log(std::numbers::e), 1);
}

TEST_CASE("rough logarithms and powers have their few digits") {
    for (int i = -2000; i < 2000; ++i) {
        const double exponent = 0.0137 * i;
        COMPARE_NEAR(elementary::roughLog2(std::exp2(exponent)), exponent, 2e-4);
        COMPARE_NEAR(elementary::roughExp2(exponent) / std::exp2(exponent), 1, 2e-4);
    }
}
