#include "core/expr/calculus.h"
#include "core/expr/simplifier.h"
#include "tests/core/expr/expression_bench.h"
#include "tests/support/core/check.h"

#include <set>

using namespace oscilla;

TEST_CASE("derivatives match finite differences") {
    std::mt19937 generator(2);
    int checked = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        test::ExpressionBench bench;
        const Expr expr = bench.random(generator, 4);
        if (!bench.isTame(expr))
            continue;
        std::array<double, 3> gradient{};
        for (const Partial& partial : jacobian(bench.graph, {&expr, 1}, Op::State))
            gradient[partial.column] = bench.value(partial.value);
        for (std::size_t i = 0; i < 3; ++i) {
            test::ExpressionBench moved = bench;
            moved.states[i] += 1e-6;
            const double above = moved.value(expr);
            moved.states[i] -= 2e-6;
            const double slope = (above - moved.value(expr)) / 2e-6;
            const double single = bench.value(derivative(bench.graph, expr, bench.graph.state(i)));
            REQUIRE_MESSAGE(
                (std::abs(gradient[i] - slope) < 1e-6 * (1 + std::abs(slope)) && single == gradient[i]),
                textOf(bench.formula(expr)));
        }
        ++checked;
    }
    REQUIRE(checked > 700);
}

TEST_CASE("derivatives are finite at rest") {
    test::ExpressionBench bench;
    bench.states = {0, 0, 0};
    for (const char* text : {"abs(x)", "x*abs(x)", "sign(x)", "min(x, 0)^2", "x*sqrt(x^2 + y^2)", "abs(x)^b",
                             "if(x > 0, sqrt(x), 0)"})
        REQUIRE_MESSAGE(bench.value(derivative(bench.graph, bench.parse(text), bench.graph.state(0))) == 0,
                        text);
}

TEST_CASE("finds the jumps of signals") {
    using Times = std::set<std::pair<double, double>>;
    const auto jumpsOf = [](const char* text) {
        test::ExpressionBench bench;
        Times times;
        for (const JumpTimes& jump : findJumps(bench.graph, std::array{bench.parse(text)}))
            times.emplace(bench.value(jump.first), bench.value(jump.period.value_or(Graph::zero)));
        return times;
    };
    REQUIRE_EQ(jumpsOf("x*pulse(5, 0.25) + ramp(a)"), (Times{{5, 0}, {5.25, 0}, {0.7, 0}}));
    REQUIRE_EQ(jumpsOf("square(2)"), (Times{{0, 0.5}, {0.25, 0.5}}));
    REQUIRE_EQ(jumpsOf("floor(t/4 - 1) + (2*t > 3)"), (Times{{4, 4}, {1.5, 0}}));
    REQUIRE_EQ(jumpsOf("sign(sin(pi*t))"), (Times{{0, 1}}));
    REQUIRE_EQ(jumpsOf("sin(t) + abs(x - t)"), Times());
}

TEST_CASE("simplifying keeps the value") {
    std::mt19937 generator(3);
    int checked = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        test::ExpressionBench bench;
        const Expr expr = derivative(bench.graph, bench.random(generator, 4), bench.graph.state(0));
        if (expr == Graph::zero || !bench.isTame(expr))
            continue;
        Simplifier simplifier(bench.graph);
        for (const Expr form : {simplifier.cancelled(expr), simplifier.readable(expr)})
            REQUIRE_MESSAGE(std::abs(bench.value(form) - bench.value(expr)) < 1e-9,
                            textOf(bench.formula(expr)));
        ++checked;
    }
    REQUIRE(checked > 200);
}

TEST_CASE("identities cancel") {
    test::ExpressionBench bench;
    Simplifier simplifier(bench.graph);
    for (const char* text : {"sin(x)^2 + cos(x)^2 - 1", "sin(x + y) - sin(x)*cos(y) - cos(x)*sin(y)",
                             "(x + y)^2 - x^2 - y*(2*x + y)", "a*x/(a + b) + b*x/(b + a) - x",
                             "(0.1 + 0.2)*x - 0.3*x", "cos(2*x) + 2*sin(-x)^2 - 1"})
        REQUIRE_MESSAGE(simplifier.cancelled(bench.parse(text)) == Graph::zero, text);
    REQUIRE(simplifier.cancelled(bench.parse("x - (1 + 1e-12)*x")) != Graph::zero);
    REQUIRE_EQ(textOf(bench.formula(simplifier.readable(bench.parse("a*cos(x)*cos(y) + sin(y)*a*sin(x)")))),
               "a*cos(x - y)");
}

TEST_CASE("swell is left alone") {
    test::ExpressionBench bench;
    const Expr swelling = bench.parse("(((x + y + theta1 + a + b + t)^4)^4)^4");
    REQUIRE(Simplifier(bench.graph).cancelled(swelling) == swelling);
}
