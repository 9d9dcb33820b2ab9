#include "core/integrators/embedded_pair.h"
#include "core/integrators/radau.h"
#include "core/integrators/stepper.h"
#include "tests/core/integrators/problems.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

bool isInexact(const Method& method) {
    return method.family != Family::Exact;
}

Outcome fixedSteps(const Method& method, Problem problem, double until, int steps) {
    return integrate(*makeFixedStepIntegrator(method, {}), problem, until, steps);
}

/// From three runs, each with half the step of the last, so that no other method is relied on. The steps are
/// as short as rounding allows. Work counts as a state.
double measuredOrder(const Method& method, const Problem& problem) {
    const auto end = [&](int steps) {
        Outcome run = fixedSteps(method, problem, 3, steps);
        run.state.push_back(run.work);
        return run.state;
    };
    int steps = 4;
    while (steps < 200 && test::distance(end(2 * steps), end(4 * steps)) > 1e-12)
        steps += steps / 4;
    return std::log2(test::distance(end(steps), end(2 * steps)) /
                     test::distance(end(2 * steps), end(4 * steps)));
}

/// The error of the dense output at 0.3 of one step of x' = -x², whose solution is 1/(1 + t).
double denseOutputError(const Method& method, double step) {
    Problem problem = scalar(
        1, [](double, double x) { return -x * x; }, [](double, double x) { return -2 * x; });
    const MethodOptions loose{.rtol = 1, .atol = 1};
    std::unique_ptr<AdaptiveScheme> scheme = std::make_unique<EmbeddedPair>(*method.tableau, loose);
    if (method.implicit)
        scheme = std::make_unique<Radau>(*method.tableau, loose);
    Statistics statistics;
    Probe probe(problem, statistics);
    const TrialStep trial{{0, 0, 1}, 0, step};
    const Values start{1, 0};
    Values result(2);
    scheme->begin(problem, Values{-1, 0});
    scheme->attempt(probe, trial, start, result);
    scheme->interpolate(probe, trial, start, 0.3, result);
    return std::abs(result[0] - 1 / (1 + 0.3 * step));
}

} // namespace

TEST_CASE("catalogue has its methods by family") {
    REQUIRE_EQ(methods().size(), 31);
    REQUIRE(std::ranges::is_sorted(methods(), {}, &Method::family));
    VERIFY_CONTAINS(messageOf([] { methodNamed("verlett"); }), "'verlet'");
    VERIFY_CONTAINS(messageOf([] { validate({.rhoInf = 1.5}); }), "rho-inf must be from 0 to 1");
}

TEST_CASE("shows its order") {
    forEachMethod(isInexact, [](const Method& method) {
        const std::pair<const char*, Problem> problems[] = {
            {"nonlinear", pendulum()},
            {"damped", oscillator(2, 0.5)},
            {"time-dependent", oscillator(2, 0, [](double t) { return std::sin(2 * t); })},
            {"with a first-order state", rotorLike()}};
        for (const auto& [name, problem] : problems) {
            const double order = measuredOrder(method, problem);
            // Methods from order 5 up have so small a leading error that the next term shows above rounding.
            REQUIRE_MESSAGE(
                (order > method.order - 0.3 && order < method.order + (method.order >= 5 ? 1.2 : 0.3)), name,
                ": ", order);
        }
    });
}

TEST_CASE("converges to the right state and work") {
    forEachMethod(isInexact, [](const Method& method) {
        const Problem problem = rotorLike();
        const Outcome run = integrate(method.id, problem, 3, 3000);
        const double tolerance = method.adaptive ? 2e-5 : std::max(20 * std::pow(1e-3, method.order), 1e-12);
        // SciPy's DOP853 at a tolerance of 2e-14.
        COMPARE_NEAR(test::distance(run.state, {-1.4078778041884925, 0.100153892163871, 0.3373830051840662}),
                     0, tolerance);
        COMPARE_NEAR(run.work, problem.energy(run.state) - problem.energy(problem.start), tolerance);
    });
}

TEST_CASE("dense output has its order") {
    forEachMethod(isAdaptive, [](const Method& method) {
        const int localOrder = method.implicit ? 4 : method.order <= 3 ? method.order + 1 : method.order;
        const double step = method.order == 8 ? 0.1 : 0.01;
        const double order = std::log2(denseOutputError(method, step) / denseOutputError(method, step / 2));
        REQUIRE_MESSAGE(order > localOrder - 0.5, order);
    });
}

TEST_CASE("a fixed step's dense output is a shorter step, and leaves no trace") {
    forEachMethod([](const Method& method) { return !method.adaptive; },
                  [](const Method& method) {
                      Problem problem = isInexact(method) ? rotorLike() : oscillator(4, 0.1);
                      Values start = problem.start;
                      start.push_back(0);
                      const auto stepper = method.make(method, {});
                      stepper->start(0, start);
                      REQUIRE(!stepper->step(problem, {0, 0.1, 0.1}));
                      const auto shorter = stepper->clone();
                      REQUIRE(!stepper->step(problem, {0.1, 0.2, 0.1}));
                      const auto undisturbed = stepper->clone();
                      const auto endOf = [](const Stepper& other) {
                          return Values(other.end().begin(), other.end().end());
                      };

                      Values inside(start.size());
                      stepper->interpolate(problem, 0.2, inside);
                      CHECK(test::distance(inside, endOf(*stepper)) < 1e-14);
                      stepper->interpolate(problem, 0.13, inside);
                      REQUIRE(!shorter->step(problem, {0.1, 0.13, 0.03}));
                      CHECK(test::distance(inside, endOf(*shorter)) < 1e-14);

                      for (Stepper* each : {stepper.get(), undisturbed.get()})
                          REQUIRE(!each->step(problem, {0.2, 0.3, 0.1}));
                      CHECK(endOf(*stepper) == endOf(*undisturbed));
                  });
}

TEST_CASE("symplectic just where claimed") {
    forEachMethod(isInexact, [](const Method& method) {
        const auto derivative = [&](std::size_t by) {
            Problem ahead = pendulum();
            Problem behind = pendulum();
            ahead.start[by] += 1e-5;
            behind.start[by] -= 1e-5;
            const Values a = fixedSteps(method, ahead, 1.5, 1).state;
            const Values b = fixedSteps(method, behind, 1.5, 1).state;
            return Values{(a[0] - b[0]) / 2e-5, (a[1] - b[1]) / 2e-5};
        };
        const double area = derivative(0)[0] * derivative(1)[1] - derivative(0)[1] * derivative(1)[0];
        REQUIRE_EQ(std::abs(area - 1) < 1e-8, method.symplectic);
    });
}

TEST_CASE("symmetric just where claimed") {
    const auto applies = [](const Method& method) { return isInexact(method) && method.id != "newmark"; };
    forEachMethod(applies, [](const Method& method) {
        Problem problem = rotorLike();
        Outcome run = fixedSteps(method, problem, 0.4, 1);
        REQUIRE(!makeFixedStepIntegrator(method, {})->advance(problem, {0.4, 0, -0.4}, run.state, run.work));
        REQUIRE_EQ(test::distance(run.state, problem.start) + std::abs(run.work) < 1e-14, method.symmetric);
    });
}

TEST_CASE("clone goes on and restart begins with the same bits") {
    const auto applies = [](const Method&) { return true; };
    forEachMethod(applies, [](const Method& method) {
        Problem problem = isInexact(method) ? rotorLike() : oscillator(2, 0.5);
        const auto integrator = makeIntegrator(method, {.rtol = 1e-5}, problem);
        std::unique_ptr<Integrator> copy;
        Outcome copied;
        const Outcome first = integrate(*integrator, problem, 1, 8, [&](double time, const Outcome& run) {
            if (time == 0.875)
                std::tie(copy, copied) = std::pair(integrator->clone(), run);
        });
        REQUIRE(!copy->advance(problem, {0.875, 1, 0.125, 1}, copied.state, copied.work));
        REQUIRE((copied.state == first.state && copied.work == first.work));
        integrator->restart();
        const Outcome again = integrate(*integrator, problem, 1, 8);
        REQUIRE((again.state == first.state && again.work == first.work));
    });
}

TEST_CASE("not a number ends the run at once") {
    forEachMethod(isInexact, [](const Method& method) {
        const Problem problem = oscillator(1, 0.1, [](double t) { return std::sqrt(t - 2); });
        const Outcome run = integrate(method.id, problem, 1, 10);
        REQUIRE((run.failure && run.failure->kind == Failure::Kind::NotFinite));
        REQUIRE_EQ(run.failure->time, 0);
        REQUIRE_EQ(run.failure->cause, "the equation for x gives NaN");
        REQUIRE((run.state == problem.start && run.work == 0 && run.statistics.evaluations < 20));
    });
}
