#include "tests/core/integrators/problems.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// Prothero and Robinson's problem: its solution is cos t at any stiffness, after a transient from 2.
Problem stiffCosine(double rate) {
    return scalar(
        2, [=](double t, double x) { return -rate * (x - std::cos(t)) - std::sin(t); },
        [=](double, double) { return -rate; });
}

double worstCosineError(Integrator& integrator, Problem problem) {
    double worst = 0;
    const Outcome run = integrate(integrator, problem, 10, 200, [&](double time, const Outcome& row) {
        worst = std::max(worst, std::abs(row.state[0] - std::cos(time)));
    });
    return run.failure ? 1 : worst;
}

Problem robertson() {
    Problem problem({1, 0, 0}, 0);
    problem.f = [](double, Problem::In y, Problem::Out rates) {
        rates[0] = -0.04 * y[0] + 1e4 * y[1] * y[2];
        rates[2] = 3e7 * y[1] * y[1];
        rates[1] = -rates[0] - rates[2];
        return 0.0;
    };
    problem.derivatives = [](double, Problem::In y, Problem::Out values) {
        std::ranges::copy(Values{-0.04, 1e4 * y[2], 1e4 * y[1], 0.04, -1e4 * y[2] - 6e7 * y[1], -1e4 * y[1],
                                 0, 6e7 * y[1], 0},
                          values.begin());
    };
    return problem;
}

} // namespace

TEST_CASE("finds a narrow pulse whose edges are known to rounding") {
    forEachMethod(isAdaptive, [](const Method& method) {
        for (const double slip : {0.0, 2e-15, -2e-15}) {
            double latest = 0;
            Problem problem = oscillator(1, 0, [&](double t) {
                latest = std::max(latest, t);
                return t >= 5 && t < 5.01 ? 100 : 0;
            });
            problem.start = {0, 0};
            problem.jumps = {5 + slip, 5.01 + slip};
            const Outcome run = integrate(method.id, problem, 10, 1);
            COMPARE_NEAR(run.state[0], -0.960326591779902, method.order > 2 ? 2e-7 : 2e-5);
            REQUIRE(latest <= 10);
        }
    });
}

TEST_CASE("rows do not change the steps") {
    forEachMethod(isAdaptive, [](const Method& method) {
        const Outcome few = integrate(method.id, rotorLike(), 3, 1, {.rtol = 1e-5});
        const Outcome many = integrate(method.id, rotorLike(), 3, 700, {.rtol = 1e-5});
        REQUIRE(few.state == many.state);
        REQUIRE_EQ(few.statistics.steps, many.statistics.steps);
    });
}

TEST_CASE("work stays out of the error norm") {
    forEachMethod(isAdaptive, [](const Method& method) {
        Problem wild = pendulum();
        wild.f = [f = wild.f](double t, Problem::In x, Problem::Out rates) {
            return f(t, x, rates) + 1e9 * std::sin(1e4 * t);
        };
        REQUIRE(integrate(method.id, wild, 1, 5).state == integrate(method.id, pendulum(), 1, 5).state);
    });
}

TEST_CASE("not a number in a trial only shrinks the step") {
    forEachMethod(isAdaptive, [](const Method& method) {
        int calls = 0;
        const Problem problem = scalar(
            1, [&](double, double x) { return ++calls % 50 == 7 ? std::nan("") : -x * x; },
            [](double, double x) { return -2 * x; });
        const Outcome run = integrate(method.id, problem, 1, 1);
        REQUIRE((!run.failure && calls > 7));
        COMPARE_NEAR(run.state[0], 0.5, 1e-5);
    });
}

TEST_CASE("blow up ends the run at its time") {
    forEachMethod(isAdaptive, [](const Method& method) {
        const Problem problem = scalar(
            1, [](double, double x) { return x * x; }, [](double, double x) { return 2 * x; });
        const Outcome run = integrate(method.id, problem, 2, 3, {.rtol = 1e-6});
        REQUIRE((run.failure && run.failure->kind == Failure::Kind::StepUnderflow));
        COMPARE_NEAR(run.failure->time, 1, 1e-3);
        COMPARE_NEAR(run.state[0], 3, 1e-2);
    });
}

TEST_CASE("explicit method gives up on a hopelessly stiff model") {
    const Outcome run = integrate("bogacki-shampine", stiffCosine(1e10), 10, 100);
    REQUIRE((run.failure && run.failure->kind == Failure::Kind::TooManySteps));
    VERIFY_CONTAINS(run.failure->cause, "radau5");
}

TEST_CASE("a stride may take millions of steps") {
    const Outcome run = integrate("heun-euler", oscillator(1), 100, 1, {.rtol = 1e-9});
    REQUIRE((!run.failure && run.statistics.steps > 1'000'000));
    COMPARE_NEAR(run.state[0], std::cos(100.0), 1e-6);
}

TEST_CASE("radau is right between its steps on a stiff model") {
    const Problem problem = stiffCosine(1e10);
    const auto radau = makeIntegrator(methodNamed("radau5"), {.rtol = 1e-10, .atol = 1e-10}, problem);
    COMPARE_NEAR(worstCosineError(*radau, problem), 0, 3e-10);
    REQUIRE(radau->statistics().steps < 2000);
}

TEST_CASE("radau resolves a fast transient after a late jump") {
    Problem problem = scalar(
        0, [](double t, double x) { return -1e10 * (x - (t >= 1e4)); }, [](double, double) { return -1e10; });
    problem.jumps = {1e4};
    COMPARE_NEAR(integrate("radau5", problem, 2e4, 3, {.rtol = 1e-10}).state[0], 1, 1e-10);
}

TEST_CASE("radau solves robertsons reaction") {
    const Outcome run = integrate("radau5", robertson(), 1e5, 1, {.rtol = 1e-10, .atol = 1e-16});
    // SciPy's Radau at a tolerance of 1e-13.
    COMPARE_NEAR(run.state[0] / 0.01786592114211309, 1, 1e-10);
    COMPARE_NEAR(run.state[1] / 7.274751468441568e-08, 1, 1e-10);
    REQUIRE(run.statistics.steps < 3000);
}

TEST_CASE("true solution copes with any stiffness") {
    for (const double rate : {1e3, 1e5, 1e10}) {
        const auto truth = makeTrueSolution(stiffCosine(rate));
        COMPARE_NEAR(worstCosineError(*truth, stiffCosine(rate)), 0, 3e-11);
        REQUIRE(truth->statistics().evaluations < 300'000);
    }
}

TEST_CASE("true solution follows an edit that ends linearity") {
    Problem linear = oscillator(1);
    const auto truth = makeTrueSolution(linear);
    const Outcome exact = integrate(*truth, linear, 3, 10);
    COMPARE_NEAR(exact.state[0], std::cos(3.0), 2e-15);
    REQUIRE_EQ(exact.statistics.evaluations, 1);
    truth->restart();
    Problem nonlinear = rotorLike();
    COMPARE_NEAR(test::distance(integrate(*truth, nonlinear, 3, 10).state,
                                integrate("gauss6", nonlinear, 3, 600).state),
                 0, 1e-13);
}
