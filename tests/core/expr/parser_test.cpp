#include "tests/core/expr/expression_bench.h"
#include "tests/support/core/check.h"

#include <numbers>

using namespace oscilla;

TEST_CASE("follows the rules of arithmetic") {
    const std::pair<const char*, double> cases[] = {
        {"-3^2", -9},       {"2^3^2", 512},         {"2^-1", 0.5},       {"2**3", 8},      {"(-2)^3", -8},
        {"8/4/2", 1},       {"1-2-3", -4},          {"1 + 2 < 4", 1},    {"2 >= 3", 0},    {"mod(-1, 3)", 2},
        {"mod(1, -3)", -2}, {"if(0, 1, 2)", 2},     {"min(3, 1, 2)", 1}, {".5e1 + 1.", 6}, {"−2·3²", -18},
        {"10⁻¹", 0.1},      {"√9 × 1e−1", 3 * 0.1}, {"sign(0)", 0}};
    for (const auto& [text, expected] : cases)
        REQUIRE_MESSAGE(parseConstant(text, {}) == expected, text);
}

TEST_CASE("reads pasted names") {
    test::ExpressionBench bench;
    REQUIRE(bench.parse("θ₁² − π") == bench.parse("theta1^2 - pi"));
    COMPARE_NEAR(bench.value("y^5"), -2.48832, 1e-14);
}

TEST_CASE("signals have their shapes") {
    const std::tuple<const char*, double, double> cases[] = {
        {"step(2)", 1.999, 0},
        {"step(2)", 2, 1},
        {"pulse(1, 0.5)", 1, 1},
        {"pulse(1, 0.5)", 1.5, 0},
        {"ramp(a)", 2.7, 2},
        {"ramp(a)", 0, 0},
        {"square(2)", 0, 1},
        {"square(2)", 0.25, -1},
        {"square(2)", 0.6, 1},
        {"chirp(1, 3, 4)", 0.5, std::sin(2 * std::numbers::pi * 0.5625)},
        {"chirp(1, 3, 4)", 4.1, std::sin(2 * std::numbers::pi * 8.3)}};
    test::ExpressionBench bench;
    for (const auto& [text, time, expected] : cases)
        COMPARE_NEAR(bench.value(text, time), expected, 1e-13);
}

TEST_CASE("errors name place and cause") {
    const std::pair<const char*, const char*> cases[] = {
        {"θ₁ + thtea1", "f:1:6: unknown name 'thtea1'. Did you mean 'theta1'?"},
        {"x +\n  sni(y)", "f:2:3: unknown function 'sni'. Did you mean 'sin'?"},
        {"step(t - 5)", "Did you mean step(5)?"},
        {"2x", "f:1:2: an operator is missing"},
        {"a*(x + y", "f:1:3: this '(' is never closed"},
        {"x)", "closes nothing"},
        {"x +", "ends where"},
        {"", "empty"},
        {"atan2(x)", "takes 2 arguments, not 1"},
        {"0 < x < 1", "chained"},
        {"x = 1", "Write == to compare"},
        {"1,5*x", "decimal mark"},
        {"x/0", "divides by zero"},
        {"1e999", "not a number"},
        {"1.2.3", "not a number"},
        {"a(x)", "not a function"},
        {"der(x)", "can't be used here"},
        {"ln(x)", "log(x)"}};
    test::ExpressionBench bench;
    for (const auto& entry : cases)
        VERIFY_CONTAINS(test::messageOf([&] { bench.parse(entry.first); }), entry.second);
}

TEST_CASE("nesting is limited but length is not") {
    test::ExpressionBench bench;
    REQUIRE_EQ(bench.value(std::string(maxNesting, '(') + "x" + std::string(maxNesting, ')')), 0.3);
    for (const char opening : {'(', '-'})
        VERIFY_CONTAINS(test::messageOf([&] { bench.parse(std::string(100000, opening) + "x"); }), "nested");
    std::string sum = "x";
    for (int i = 1; i < 50000; ++i)
        sum += "+x";
    const Expr parsed = bench.parse(sum);
    COMPARE_NEAR(bench.value(parsed), 15000, 1e-7);
    REQUIRE(textOf(bench.formula(parsed)).ends_with("x + …"));
}

TEST_CASE("printed text parses back") {
    std::mt19937 generator(1);
    int checked = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        test::ExpressionBench bench;
        const Expr expr = bench.random(generator, 4);
        if (!bench.isTame(expr))
            continue;
        const std::string text = textOf(bench.formula(expr));
        REQUIRE_MESSAGE(std::abs(bench.value(text) - bench.value(expr)) < 1e-11, text);
        ++checked;
    }
    REQUIRE(checked > 1000);
}

TEST_CASE("prints each dialect") {
    test::ExpressionBench bench;
    for (const char* text :
         {"a - (x - y)", "-x^2/(a*b)", "(-2)^x", "x^(-3)", "cos(3*pi*t)", "step(a) + square(2)*ramp(1)"})
        REQUIRE_EQ(textOf(bench.formula(bench.parse(text))), text);
    const char* const choice = "if(x < 1, asin(y)^2, (x < y) - pi)";
    REQUIRE_EQ(textOf(bench.formula(bench.parse(choice))), choice);
    REQUIRE_EQ(latexOf(bench.formula(bench.parse("a*sin(theta1)^2/sqrt(x)"))),
               R"(\frac{a \sin^{2} \theta_{1}}{\sqrt{x}})");
}
