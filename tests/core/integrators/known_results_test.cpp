#include "core/integrators/band_order.h"
#include "tests/core/integrators/problems.h"
#include "tests/support/core/check.h"
#include "tests/support/core/reference_data.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("three springs matches the closed form of each method") {
    const nlohmann::json reference = referenceData("three-springs.json").at("integrators");
    REQUIRE_EQ(reference.size(), 12);
    for (const auto& [id, result] : reference.items()) {
        const Problem problem = threeSprings();
        const Outcome run = integrate(id, problem, 15, 450);
        std::size_t index = 0;
        for (const char* name : {"d1", "d2", "v1", "v2"}) {
            const double expected = result.at("end").at(name);
            COMPARE_NEAR(run.state[index++], expected, 1e-11 * std::abs(expected));
        }
        const double error = result.at("energy_error");
        COMPARE_NEAR(std::abs(problem.energy(run.state) / 135 - 1), error, 1e-11 * error + 1e-14);
    }
}

TEST_CASE("one step of the splitting methods") {
    COMPARE_NEAR(test::distance(integrate("symplectic-euler", oscillator(1), 0.1, 1).state, {0.99, -0.1}), 0,
                 2e-16);
    COMPARE_NEAR(test::distance(integrate("verlet", oscillator(1), 0.1, 1).state, {0.995, -0.09975}), 0,
                 2e-16);
    REQUIRE_EQ(integrate("verlet", oscillator(1), 1, 100).statistics.evaluations, 101);
}

TEST_CASE("rk 4 takes no hidden substeps") {
    const Problem problem = oscillator(10000);
    COMPARE_NEAR(problem.energy(integrate("rk4", problem, 3, 100).state) / 5000 / 3.3021958e35, 1, 1e-7);
    COMPARE_NEAR(problem.energy(integrate("rk4", problem, 3, 120).state) / 5000 / 2.7893787e-71, 1, 1e-7);
}

TEST_CASE("implicit methods solve nonlinear stages to rounding") {
    const Problem decay = scalar(
        1, [](double, double x) { return -x * x; }, [](double, double x) { return -2 * x; });
    COMPARE_NEAR(integrate("implicit-euler", decay, 1, 1).state[0], (std::sqrt(5.0) - 1) / 2, 3e-16);
    COMPARE_NEAR(integrate("implicit-midpoint", decay, 1, 1).state[0], 2 * std::sqrt(3.0) - 3, 3e-16);
    COMPARE_NEAR(integrate("gauss6", decay, 1, 100).state[0], 0.5, 1e-15);
}

TEST_CASE("newton is damped where it would cycle") {
    const Problem problem = scalar(
        5, [](double, double x) { return -1000 * std::atan(x); },
        [](double, double x) { return -1000 / (1 + x * x); });
    const double x = integrate("implicit-euler", problem, 1, 1).state[0];
    COMPARE_NEAR(x + 1000 * std::atan(x), 5, 1e-12);
}

TEST_CASE("newton ends when there is no solution") {
    const Problem problem = scalar(
        1, [](double, double x) { return x * x; }, [](double, double x) { return 2 * x; });
    const Outcome run = integrate("implicit-euler", problem, 2, 20);
    REQUIRE((run.failure && run.failure->kind == Failure::Kind::NoConvergence));
    // x = x₀ + h x² has no root once 4 h x₀ > 1.
    REQUIRE(run.state[0] > 2.5);
    COMPARE_NEAR(run.failure->time, 0.5, 1e-15);
}

TEST_CASE("newton comes to rest amid rounding") {
    const auto applies = [](const Method& method) { return method.implicit || method.id == "verlet"; };
    forEachMethod(applies, [](const Method& method) {
        Problem hanging = oscillator(100, 8);
        hanging.f = [](double, Problem::In x, Problem::Out rates) {
            rates[0] = x[1];
            rates[1] = 9.81 - 100 * (x[0] + 0.0981) - 8 * x[1];
            return 0.0;
        };
        for (const double start : {1.0, 0.0, 3e-17}) {
            hanging.start[0] = start;
            const Outcome run = integrate(method.id, hanging, 40, 400);
            REQUIRE(!run.failure);
            COMPARE_NEAR(run.state[0], 0, 1e-10);
        }
    });
}

TEST_CASE("gauss methods balance the ledger to rounding") {
    for (const char* id : {"implicit-midpoint", "gauss4", "gauss6"}) {
        const Problem problem = rotorLike();
        const Outcome run = integrate(id, problem, 50, 500);
        COMPARE_NEAR(problem.energy(run.state) - problem.energy(problem.start), run.work, 2e-14);
    }
}

TEST_CASE("newmark contains Verlet and the trapezoid") {
    const auto end = [](const char* id, const MethodOptions& options = {}) {
        return integrate(id, rotorLike(), 3, 30, options).state;
    };
    COMPARE_NEAR(test::distance(end("newmark"), end("trapezoid")), 0, 1e-14);
    COMPARE_NEAR(test::distance(end("generalized-alpha", {.rhoInf = 1}), end("trapezoid")), 0, 1e-14);
    COMPARE_NEAR(test::distance(end("newmark", {.beta = 0}), end("verlet")), 0, 1e-14);
}

TEST_CASE("long ring is banded and factored once") {
    const Problem problem = ring(10000, 2500);
    const BandOrder order = bandOrder(problem.shape);
    REQUIRE(order.lower + order.upper <= 12);
    // Implicit midpoint turns this mode, of frequency √2, by 2 atan(ω h/2) a step.
    const Outcome run = integrate("implicit-midpoint", problem, 5, 10);
    COMPARE_NEAR(run.state[4000], std::cos(20 * std::atan(std::numbers::sqrt2 / 4)), 1e-13);
    REQUIRE_EQ(run.statistics.jacobians, 1);
    COMPARE_NEAR(integrate("gauss6", ring(200, 50), 1, 20).state[0], std::cos(std::numbers::sqrt2), 1e-11);
}

TEST_CASE("exact is exact at any step") {
    for (const int rows : {1, 7, 300}) {
        const Problem problem = oscillator(400.01, 0.2);
        const Outcome run = integrate("exact", problem, 10, rows);
        COMPARE_NEAR(run.state[0], std::exp(-1.0) * (std::cos(200.0) + std::sin(200.0) / 200), 1e-13);
        COMPARE_NEAR(run.work / 200, (problem.energy(run.state) - problem.energy(problem.start)) / 200,
                     1e-13);
    }
}

TEST_CASE("exact keeps a slow mode beside a stiff one") {
    const Problem problem = oscillator(1e10, 1e10 + 1);
    const Outcome run = integrate("exact", problem, 2, 10);
    COMPARE_NEAR(run.state[0], std::exp(-2.0) / (1 - 1e-10), 1e-14);
    COMPARE_NEAR(run.work / 5e9, problem.energy(run.state) / 5e9 - 1, 1e-12);
}

TEST_CASE("verdicts follow the model") {
    using enum Verdict::Kind;
    const auto kind = [](const char* id, const Problem& problem) {
        return verdictFor(methodNamed(id), problem).kind;
    };
    Problem arm = pendulum();
    arm.properties.varyingMass = true;
    REQUIRE_EQ(kind("verlet", pendulum()), Guaranteed);
    REQUIRE_EQ(kind("verlet", oscillator(1, 0.1)), NoGuarantee);
    REQUIRE_EQ(kind("verlet", scalar(1, {}, {})), Unavailable);
    REQUIRE_EQ(kind("implicit-midpoint", pendulum()), Guaranteed);
    REQUIRE_EQ(kind("implicit-midpoint", arm), NoGuarantee);
    REQUIRE_EQ(kind("exact", ring(128, 1)), Guaranteed);
    REQUIRE_EQ(kind("exact", ring(129, 1)), Unavailable);
    REQUIRE_EQ(kind("exact", pendulum()), Unavailable);
    REQUIRE_EQ(kind("gauss6", ring(10000, 1)), Guaranteed);
    REQUIRE_EQ(integrate("exact", pendulum(), 1, 1).failure->kind, Failure::Kind::Unavailable);
}
