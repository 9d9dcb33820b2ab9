#include "core/simulation/compile/block.h"
#include "core/simulation/run/run.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/allocations.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// Samples -x into the first input and holds it, and integrates x in a state of its own.
struct SampleAndHold final : Block {
    double period = 0;
    double sample = 0;

    Numbers numbers() const override { return {{&period, 1}, {&sample, 1}}; }
    void wire(Wiring& wiring) const override {
        const Expr held = wiring.driven.inputs[0] = wiring.held(sample);
        wiring.driven.clocks.push_back(
            {wiring.slot(period), {{held, wiring.graph.negate(wiring.graph.state(0))}}});
        const std::size_t integral = wiring.addState(10);
        wiring.driven.rates[integral] = wiring.graph.state(0);
    }
};

struct GuardedBy final : Block {
    explicit GuardedBy(std::string expression) : text(std::move(expression)) {}
    void wire(Wiring& wiring) const override {
        wiring.driven.guards.push_back(
            parseExpression(wiring.graph, text, scopeOf(wiring.model, wiring.graph), {}));
    }
    std::string text;
};

struct CrossingTimes final : Run::Observer {
    CrossingTimes() { times.reserve(1000); }
    void atGuard(Run& run, std::size_t, bool) override { times.push_back(run.time()); }
    std::vector<double> times;
};

std::vector<double> crossingsOf(const std::string& guard, const char* method, double dt) {
    Setup setup = setupOf("states = { x = 0 }\nequations = { x = '1' }\n", method);
    setup.blocks = {std::make_shared<GuardedBy>(guard)};
    setup.dt = dt;
    setup.until = 1;
    CrossingTimes observer;
    CHECK(runOf(ModelSystem(setup), setup.lanes[0]).advanceToEnd(&observer));
    return observer.times;
}

} // namespace

TEST_CASE("a run allocates nothing as it steps and finds roots, by any method") {
    for (const Method& method : methods()) {
        CAPTURE(method.id);
        Setup setup = setupOf("mass-spring-damper", method.id.c_str());
        setup.lanes[0].options.rtol = setup.lanes[0].options.atol = 1e-5;
        setup.dt = 0.05;
        // The matrix exponential of a shorter step is a new matrix.
        if (method.family != Family::Exact)
            setup.blocks = {std::make_shared<GuardedBy>("v")};
        const std::size_t beforeMaking = allocationCount();
        Run run = runOf(ModelSystem(setup), setup.lanes[0]);
        CrossingTimes observer;
        REQUIRE(run.advanceTo(100, &observer));
        const std::size_t warmedUp = allocationCount();
        const std::size_t crossings = observer.times.size();
        const bool finished = run.advanceTo(300, &observer);
        const std::size_t afterwards = allocationCount();
        CHECK(finished);
        CHECK(warmedUp > beforeMaking);
        CHECK_EQ(afterwards, warmedUp);
        CHECK((setup.blocks.empty() || observer.times.size() > crossings));
    }
}

TEST_CASE("a block keeps continuous and held state, on a clock that cuts steps") {
    // x' = u with u = -x held for T gives x(kT) = (1 - T)^k, and ∫x = T (1 - T/2) Σ x(kT).
    constexpr double period = 0.125;
    const double x = std::pow(1 - period, 8);
    for (const char* method : {"heun", "rk4", "gauss4", "dopri5", "radau5", "exact"}) {
        for (const double dt : {0.025, 0.3}) {
            CAPTURE(method);
            Setup setup =
                setupOf("inputs = { u = 0 }\nstates = { x = 1 }\nequations = { x = 'u' }\n", method);
            const auto block = std::make_shared<SampleAndHold>();
            block->period = period;
            setup.blocks = {block};
            setup.dt = dt;
            setup.until = 1;
            Run run = runOf(ModelSystem(setup), setup.lanes[0]);
            REQUIRE(run.advanceTo(2));
            Run copy = run;
            REQUIRE(run.advanceToEnd());
            COMPARE_NEAR(run.states()[0], x, 1e-14);
            COMPARE_NEAR(run.states()[1], 10 + (1 - period / 2) * (1 - x), 1e-13);
            COMPARE_NEAR(run.read().seen.inputs[0], -x, 1e-14);
            REQUIRE(copy.advanceToEnd());
            CHECK(std::ranges::equal(copy.point(), run.point()));
        }
    }
}

TEST_CASE("guards are found to rounding: two in a step, a graze, and hundreds in a step") {
    for (const char* method : {"euler", "rk4", "implicit-midpoint", "dopri5", "exact"}) {
        CAPTURE(method);
        for (const double half : {0.1, 1e-6}) {
            const std::vector<double> times =
                crossingsOf("(x - 0.4)^2 - " + std::to_string(half) + "^2", method, 1);
            REQUIRE_EQ(times.size(), 2U);
            COMPARE_NEAR(times[0], 0.4 - half, 1e-14);
            COMPARE_NEAR(times[1], 0.4 + half, 1e-14);
        }
        const std::vector<double> many = crossingsOf("cos(1000*x)", method, 1);
        REQUIRE_EQ(many.size(), 318U);
        COMPARE_NEAR(many.back(), 317.5 * std::numbers::pi / 1000, 1e-14);
    }
}

TEST_CASE("a run past its budget fails, and stays at its last row") {
    const Setup setup = setupOf("rotor", "rk4");
    Run run(ModelSystem(setup), makeRungeKutta(methodNamed("rk4"), {}), {0.01, 20}, {.evaluations = 40});
    CHECK(!run.advanceToEnd());
    CHECK(run.failure()->kind == Failure::Kind::TooManySteps);
    CHECK_EQ(run.tick(), 10);
}
