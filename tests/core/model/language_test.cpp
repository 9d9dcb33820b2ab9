#include "core/expr/parser.h"
#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("logic and rounding give their values") {
    const std::pair<const char*, double> cases[] = {
        {"1 == 1", 1},
        {"1 != 1", 0},
        {"2 and 3", 1},
        {"2 and 0", 0},
        {"0 or -4", 1},
        {"not 2", 0},
        {"not not 2", 1},
        {"1 or 0 and 0", 1},
        {"not 1 > 2", 1},
        {"not 0 and 0", 0},
        {"1 + 1 == 2 and 3 ≠ 4", 1},
        {"clamp(5, -1, 2)", 2},
        {"clamp(-5, -1, 2)", -1},
        {"wrap(pi)", std::numbers::pi},
        {"wrap(-pi)", std::numbers::pi},
        {"wrap(1e-20)", 1e-20},
        {"wrap(7)", 7 - 2 * std::numbers::pi},
        {"ceil(-1.5)", -1},
        {"ceil(2)", 2},
        {"round(2.5)", 3},
        {"round(-2.5)", -3},
        {"round(0.49999999999999994)", 0},
        {"sum(i = 1..4, i^2)", 30},
        {"sum(i = 2..1, 1/0)", 0},
        {"sum(i = 1..3, sum(j = 1..i, if(i == j, 0, 1/(i - j))))", 2.5}};
    for (const auto& [text, value] : cases)
        CHECK_MESSAGE(parseConstant(text, {}) == value, text);
}

TEST_CASE("a model's own names win over the new built-in ones") {
    const Setup setup = setupOfText(R"m(
        parameters = { and = 2, or = 3, not = 4, clamp = 5, sum = 6, noise = 7 }
        inputs = { u = "noise" }
        states = { x = 0 }
        functions = { "round(a)" = "10*a" }
        equations = { x = "not + and*or + clamp + sum + u + (and and or) + round(0.25)" })m");
    COMPARE_NEAR(lastRowOf(setup, 1).at("x"), 31.5, 1e-12);
}

TEST_CASE("suggestions do not mislead") {
    const auto advice = [](const char* text) { return messageOf([&] { parseConstant(text, {}); }); };
    VERIFY_CONTAINS(advice("clip(1, 2, 3)"), "clamp(x, low, high)");
    VERIFY_CONTAINS(advice("damp(1)"), "[functions]");
    VERIFY_CONTAINS(advice("sqrtt(1)"), "'sqrt'");
    VERIFY_CONTAINS(advice("1 && 2"), "a and b");
    VERIFY_CONTAINS(advice("1 = 2"), "==");
}

TEST_CASE("functions have their own arguments, and faults have their line") {
    const std::string model =
        "parameters = { a = 3 }\nstates = { x = 1 }\nequations = { x = 'f(x, 2)' }\n[functions]\n";
    COMPARE_NEAR(lastRowOf(setupOfText(model + "f(t, x) = '-g(t)/x'\ng(u) = 'a*u'"), 1).at("x"),
                 std::exp(-1.5), 1e-11);
    VERIFY_CONTAINS(faultOfText(model + "f(p, q) = 'g(p)'\ng(u) = 'f(u, 1)'"),
                    "model.toml:6:9: 'f' calls itself, through 'g'");
    VERIFY_CONTAINS(faultOfText(model + "f(p, q) = 'g(1)'\ng(u) = 'p'"), ":6:9: unknown name 'p'");
    VERIFY_CONTAINS(faultOfText(model + "f(p, q) = 'p'\nunused(u) = 'b'"), ":6:14: unknown name 'b'");
    VERIFY_CONTAINS(faultOfText(model + "f(p) = 'p'"), "f takes 1 argument, not 2");
}

TEST_CASE("an equation of higher order brings its own velocity") {
    Setup setup = setupOfText("[states]\nx = 1\nx' = 2\ny = 0\n[equations]\nx'' = \"-2*x' - x\"\ny′′′ = 6");
    CHECK_EQ(namesOf(setup.model->states), (std::vector<std::string>{"x", "x_dot", "y", "y_dot", "y_ddot"}));
    COMPARE_NEAR(lastRowOf(setup, 2).at("x"), 7 * std::exp(-2), 1e-11);
    COMPARE_NEAR(lastRowOf(setup, 2).at("y"), 8, 1e-11);
    setValue(setup, "x'", -1);
    COMPARE_NEAR(lastRowOf(setup, 2).at("x"), std::exp(-2), 1e-11);
}

TEST_CASE("a ring of cells follows its size") {
    Setup setup = setupOfText(R"m(
        parameters = { N = 8 }
        [states]
        x[i = 1..N] = { value = "cos(2*pi*i/N)", periodic = true }
        [equations]
        x[i] = "x[i - 1] - 2*x[i] + x[i + 1]"
        [outputs]
        power = "sum(j = 1..N, x[j]^2)/N")m");
    for (const double count : {8, 50}) {
        setValue(setup, "N", count);
        REQUIRE_EQ(setup.model->states.size(), count);
        COMPARE_NEAR(lastRowOf(setup, 1).at("power"),
                     std::exp(4 * (std::cos(2 * std::numbers::pi / count) - 1)) / 2, 1e-11);
    }
}

TEST_CASE("long sums in a family give what their terms do, whether they separate or not") {
    constexpr int count = 70;
    const auto x = [](int i) { return std::sin(i * i); };
    const std::pair<const char*, std::function<double(int, int)>> cases[] = {
        {"sin(x[j] - x[i] + K)", [&](int i, int j) { return std::sin(x(j) - x(i) + 2); }},
        {"j*cos(2*(x[i] - x[j]))/i - K",
         [&](int i, int j) { return j * std::cos(2 * (x(i) - x(j))) / i - 2; }},
        {"-(x[j] - x[i])*exp(x[i])", [&](int i, int j) { return (x(i) - x(j)) * std::exp(x(i)); }},
        {"pull(x[j], x[i])", [&](int i, int j) { return std::sin(x(j) - x(i)); }},
        {"twice[j]*x[N + 1 - i]", [&](int i, int j) { return 2 * x(j) * x(count + 1 - i); }},
        {"x[j]^2", [&](int, int j) { return x(j) * x(j); }},
        {"(x[j] - x[i])^2", [&](int i, int j) { return std::pow(x(j) - x(i), 2); }},
        {"tanh(x[j] - x[i])", [&](int i, int j) { return std::tanh(x(j) - x(i)); }},
        {"if(j < i, x[i - j], 0)", [&](int i, int j) { return j < i ? x(i - j) : 0; }},
        {"if(j > 1 and i > 1, x[i - 1], 0)", [&](int i, int j) { return j > 1 && i > 1 ? x(i - 1) : 0; }},
        {"at(i)*x[j]", [&](int i, int j) { return x(i) * x(j); }},
        {"der(x[i]^2)*x[j]", [&](int i, int j) { return 2 * x(i) * x(j); }},
        {"sum(k = 1..2, k*x[i]*x[j])", [&](int i, int j) { return 3 * x(i) * x(j); }}};
    for (const auto& [term, expected] : cases) {
        CAPTURE(term);
        const Setup setup = setupOfText(std::string(R"m(
            parameters = { N = 70, K = 2 }
            functions = { "pull(a, b)" = "sin(a - b)", "at(k)" = "x[k]" }
            states = { "x[i = 1..N]" = "sin(i^2)" }
            equations = { "x[i]" = "1" }
            outputs = { "y[i = 1..N]" = "total[i]" }
            definitions = { "total[i = 1..N]" = "sum(j = 1..N, )m") +
                                        term + R"m()", "twice[i = 1..N]" = "2*x[i]" })m");
        const auto row = lastRowOf(setup, 1e-30, "euler");
        for (const int i : {1, 2, 37, count}) {
            double sum = 0;
            for (int j = 1; j <= count; ++j)
                sum += expected(i, j);
            COMPARE_NEAR(row.at("y" + std::to_string(i)), sum, 1e-13 * (10 + std::abs(sum)));
        }
    }
}

TEST_CASE("a thousand cells that all pull on each other share their mean field") {
    // Two equal groups: the angle between them obeys d' = -K sin d, so tan(d/2) falls as e^(-K t).
    for (const char* pull : {"sum(j = 1..N, sin(x[j] - x[i]))",
                             "(cos(x[i])*sum(j = 1..N, sin(x[j])) - sin(x[i])*sum(j = 1..N, cos(x[j])))"}) {
        const Setup setup = setupOfText(std::string(R"m(
            parameters = { N = 1000, K = 2 }
            states = { "x[i = 1..N]" = "2*mod(i, 2)" }
            equations = { "x[i]" = "K/N*)m") +
                                        pull + "\" }");
        CHECK(setup.model->graph.size() < 50'000);
        const auto row = lastRowOf(setup, 1, "rk4:dt=0.01");
        COMPARE_NEAR(row.at("x999") - row.at("x2"), 2 * std::atan(std::tan(1) * std::exp(-2)), 1e-8);
    }
}

TEST_CASE("the ends of a family may be guarded, defined or written apart") {
    const std::string start =
        "parameters = { N = 5 }\n[states]\nx[1..N] = 'sin(pi*i/(N + 1))'\n[equations]\n";
    for (const char* rest : {"x[i]'' = 'if(i > 1, x[i - 1], 0) - 2*x[i] + if(i < N, x[i + 1], 0)'",
                             "x[i]'' = 'x[i - 1] - 2*x[i] + x[i + 1]'\n[definitions]\nx[0] = 0\nx[N + 1] = 0",
                             "x1'' = 'x2 - 2*x1'\nx[k = 2..N - 1]'' = 'x[k - 1] - 2*x[k] + x[k + 1]'\nx[N]'' "
                             "= 'x[N - 1] - 2*x[N]'"})
        COMPARE_NEAR(lastRowOf(setupOfText(start + rest), 3).at("x3"),
                     std::cos(6 * std::sin(std::numbers::pi / 12)), 1e-11);
}

TEST_CASE("families have two indices, lists of values, and coordinates") {
    const auto grid =
        lastRowOf(setupOfText("parameters = { 'k[1..2]' = [3, 5] }\nstates = { u[1..2, 0..2] = 'j' }\n"
                              "equations = { u[i, j] = 'k[i]' }"),
                  1);
    COMPARE_NEAR(grid.at("u2_1"), 6, 1e-12);
    const Setup springs =
        setupOfText("states = { q[1..3] = 1, w[1..3] = 0 }\n[lagrangian]\ncoordinates = { q[i] = 'w[i]' }\n"
                    "kinetic = 'sum(i = 1..3, w[i]^2/2)'\npotential = 'sum(i = 1..3, (i*q[i])^2/2)'");
    COMPARE_NEAR(lastRowOf(springs, 1).at("q3"), std::cos(3), 1e-11);
}

TEST_CASE("faults of families have their line") {
    const auto fault = [](const std::string& states, const std::string& equations) {
        return faultOfText("parameters = { x0 = 1 }\n[states]\n" + states + "\n[equations]\n" + equations);
    };
    VERIFY_CONTAINS(fault("x[1..3] = 0", "x[i] = 'x[i - 1]'"),
                    ":5:9: x[0] is out of range: the family is x[1..3]");
    VERIFY_CONTAINS(fault("x[1..3] = 0", "x[i] = 'x[i/2]'"), "whole number, not 0.5");
    VERIFY_CONTAINS(fault("x[1..3] = 0", "x[i] = 'x[x1]'"), "an index may depend only");
    VERIFY_CONTAINS(fault("x[1..3] = [1, 2]", "x[i] = 0"), "3 members, but this list has 2");
    VERIFY_CONTAINS(fault("x[1..1e9] = 0", "x[i] = 0"), ":3:1: a family can have at most 100000 members");
    VERIFY_CONTAINS(fault("x = 0", "x = 'sum(i = 1..1e9, 1)'"), "limit of 16 MiB");
    VERIFY_CONTAINS(fault("x[i] = 0", "x[i] = 0"), "the range of 'i' is not known");
}

TEST_CASE("tables hold their ends, and a cubic one is exact for a cubic") {
    const std::string model = "states = { x = 0 }\nequations = { x = 'f(2*t)' }\n[tables]\n";
    // At a loose tolerance only stops at the corners give these digits.
    COMPARE_NEAR(
        lastRowOf(setupOfText(model + "f = { x = [1, 2.5, 3], y = [1, 4, -2] }"), 2, "dopri5:rtol=1e-2")
            .at("x"),
        (1 + 3.75 + 0.5 - 2) / 2, 1e-13);
    COMPARE_NEAR(
        lastRowOf(
            setupOfText(model +
                        "f = { x = [0, 1, 1.5, 3, 4], y = [0, 1, 3.375, 27, 64], interpolation = 'cubic' }"),
            2)
            .at("x"),
        32, 1e-11);
    VERIFY_CONTAINS(faultOfText(model + "f = { x = [0, 2,\n 1], y = [0, 0, 0] }"), ":5:2: x must rise");
    VERIFY_CONTAINS(faultOfText(model + "f = { x = [0, 2], y = [0] }"), "x has 2 values, but y has 1");
    VERIFY_CONTAINS(faultOfText(model + "f = { file = 'missing.csv' }"), "model.toml:4:15: missing.csv");
}

TEST_CASE("a family of events sets the members that its index picks") {
    const Setup setup =
        setupOfText("states = { v[1..3] = 0, n[1..3] = 0 }\nequations = { v[i] = 'i', n[i] = 0 }\n"
                    "[events.spike[i = 1..3]]\nwhen = 'v[i] > 1'\nset = { v[i] = 0, n[i] = 'n[i] + 1' }");
    const auto row = lastRowOf(setup, 2.1);
    CHECK_EQ((std::vector{row.at("n1"), row.at("n2"), row.at("n3")}), (std::vector{2.0, 4.0, 6.0}));
}
