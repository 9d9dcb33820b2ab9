#include "core/eval/series_evaluator.h"
#include "core/expr/calculus.h"
#include "core/integrators/true_solution.h"
#include "core/model/bundled.h"
#include "core/simulation/run/run.h"
#include "tests/core/simulation/event_support.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// x' = rate, beside a clock s that is a state, with rows far apart.
Setup taylorProblem(const std::string& rate, double start, double until, const std::string& more = {}) {
    Setup setup =
        eventSetup("parameters = { n = 3, half = 0.5 }\nstates = { x = 0, s = 0 }\nequations = { x = '" +
                       rate + "', s = '1' }\n" + more,
                   "taylor", until);
    setValue(setup, "x", start);
    setup.dt = until;
    return setup;
}

Run finishedRun(const Setup& setup) {
    Run run = runOf(ModelSystem(setup), setup.lanes[0]);
    run.advanceToEnd();
    CHECK_EQ(run.failure() ? run.failure()->cause : "", "");
    return run;
}

std::vector<double> seriesTable(const ModelSystem& system, int order, Engine engine,
                                std::size_t mostWrittenOut) {
    std::vector<Expr> rates = system.driven().rates;
    rates.push_back(system.driven().energy.value_or(Energy{}).power);
    SeriesEvaluator series(system.driven().graph, rates, order, engine, mostWrittenOut);
    series.setParameters(system.slotValues());
    std::vector<double> table(series.width() * (order + 1));
    series.expand(0.3, system.withBlockStates(initialState(system.setup())), table);
    return table;
}

constexpr const char* seriesTables =
    "tables = { line = { x = [0, 1, 2], y = [0, 2, 1] }, cubic = { x = [0, 1, 2, 3], y = [0, 1, 8, 27], "
    "interpolation = 'cubic' } }";

} // namespace

TEST_CASE("the series of every operation is that of its derivatives") {
    constexpr int order = 5;
    for (const char* rate : {"sin(x)",
                             "cos(x*t)",
                             "tan(x)",
                             "asin(x)",
                             "acos(x)",
                             "atan(x)",
                             "sinh(x)",
                             "cosh(x)",
                             "tanh(x)",
                             "asinh(x)",
                             "acosh(x + 1)",
                             "atanh(x)",
                             "exp(-x)",
                             "log(x)",
                             "log10(x)",
                             "erf(x)",
                             "sqrt(x)",
                             "abs(x - 1)",
                             "x*sign(-x)",
                             "x*floor(7*x)",
                             "t/x",
                             "n/(x + t)",
                             "x^7",
                             "x^n",
                             "x^-1.5",
                             "x^t",
                             "2^x",
                             "atan2(x, t - 1)",
                             "hypot(x, t)",
                             "min(x, t^2)",
                             "max(x, t^2)",
                             "mod(5*x, t)",
                             "mod(5*x, half)",
                             "if(x < t, 1, x^2)",
                             "x*noise(1, 0.25, 1)",
                             "line(3*x)",
                             "cubic(3*x)",
                             "wrap(9*x)",
                             "x*round(9*x)"}) {
        CAPTURE(rate);
        const ModelSystem system(taylorProblem(rate, 0.43, 1, seriesTables));
        const std::vector<double> table = seriesTable(system, order, Engine::Fastest, 40'000);
        CHECK_EQ(table, seriesTable(system, order, Engine::Tape, 40'000));
        CHECK_EQ(table, seriesTable(system, order, Engine::Fastest, 0));

        DrivenModel driven = system.driven();
        std::vector<Expr> derivatives{driven.rates[0]};
        while (derivatives.size() < order)
            derivatives.push_back(driven.slopesOf({&derivatives.back(), 1})[0]);
        const std::vector<double> values =
            evaluateOnce(driven.graph, derivatives, system.slotValues(), 0.3, std::array{0.43, 0.0});
        double factorial = 1;
        for (std::size_t k = 1; k <= order; ++k) {
            const double expected = values[k - 1] / (factorial *= static_cast<double>(k));
            COMPARE_NEAR(table[k * table.size() / (order + 1)], expected, 1e-12 * (1 + std::abs(expected)));
        }
    }
}

TEST_CASE("taylor meets closed forms across corners, jumps and points that have no series") {
    using std::numbers::pi;
    struct Case {
        const char* rate;
        double start, until, end;
    };
    const Case cases[] = {
        {"-x^2", 1, 1, 0.5},
        {"abs(s - 1)", 0, 3, 2.5},
        {"abs(-s)", 0, 2, 2},
        {"max(0, sin(40*s))", 0, pi, 1},
        {"max(0, sin(t^2))*2*t", 0, std::sqrt(10 * pi), 10},
        {"clamp(x, 1, 2)", 0, 3, 6 - 2 * std::log(2)},
        {"floor(s)", 0, 4.5, 8},
        {"mod(-s, 0.3)", 0, 3, 0.45},
        {"sign(s - 1)", 0, 3, 1},
        {"if(t^2 > 2, 1, 0)", 0, 2, 2 - std::sqrt(2)},
        {"if(s, 1, 5)", 0, 2, 2},
        {"square(1)*t", 0, 2, -0.5},
        {"100*pulse(5, 0.01)", 0, 10, 1},
        {"atan2(sin(s), cos(s))", 0, 4, pi * pi / 2 + ((4 - 2 * pi) * (4 - 2 * pi) - pi * pi) / 2},
        {"line(s - 1)", 0, 4, 3.5},
        {"line(3 - s)", 0, 4, 3.5},
        {"cubic(t)", 0, 4, 47.25},
        {"min(1/(s - 1)^2, 4)", 0, 2, 6},
        {"sqrt(t)", 0, 4, 16.0 / 3},
        {"sqrt(x)", 0, 1, 0},
        {"hypot(s - 1, 0)", 0, 3, 2.5},
        {"(s - 1)^n", 0, 3, 3.75},
        {"s^n", 0, 2, 4},
        {"abs(s - 1)^1.5", 0, 2, 0.8},
        {"max(0, s - 1)^half", 0, 2, 2.0 / 3},
        {"t^30", 0, 1, 1.0 / 31},
        {"sin(t)^40", 0, 10 * pi, 10 * pi * 137846528820.0 / 0x1p40},
        {"if(s == 1, 1, sin(s - 1)/(s - 1))", 0, 2, 2 * 0.946083070367183},
        {"tanh((s - 1)/0.0001)", 0, 3, 1}};
    for (const Case& each : cases) {
        CAPTURE(each.rate);
        const Run run = finishedRun(taylorProblem(each.rate, each.start, each.until, seriesTables));
        CHECK_UNARY(isNear(run.states()[0], each.end, 1e-11 * (1 + std::abs(each.end))));
        CHECK(run.statistics().steps < 600);
    }
}

TEST_CASE("taylor meets a bump after a long rest, and says where a solution ends") {
    Setup bump = taylorProblem("exp(-((t - 7)/0.01)^2)", 0, 10);
    bump.dt = 0.01;
    COMPARE_NEAR(finishedRun(bump).states()[0], 0.01 * std::sqrt(std::numbers::pi), 1e-12);

    const EventRun pole(taylorProblem("x^2", 1, 2));
    VERIFY_CONTAINS(pole.failure(), "may become infinite");
    COMPARE_NEAR(pole.outcomes[0].failure->time, 1, 1e-10);
    VERIFY_CONTAINS(EventRun(taylorProblem("sqrt(1 - t)", 0, 2)).failure(), "the equation for x");
    VERIFY_CONTAINS(EventRun(taylorProblem("sqrt(x - 2)", 1, 2)).failure(), "the equation for x");
}

TEST_CASE("taylor's error follows its tolerance on Kepler's orbit, and rows cost no steps") {
    // An eccentricity of 0.5, and a period of 2π.
    const std::string orbit =
        "states = { x = 0.5, y = 0, vx = 0, vy = 'sqrt(3)' }\n"
        "lagrangian = { coordinates = { x = 'vx', y = 'vy' }, kinetic = '(vx^2 + vy^2)/2', "
        "potential = '-1/sqrt(x^2 + y^2)' }";
    for (const double tolerance : {1e-4, 1e-7, 1e-10, 1e-13}) {
        Setup setup = eventSetup(orbit, "taylor", 2 * std::numbers::pi);
        setup.lanes[0].options = {.rtol = tolerance, .atol = tolerance};
        setup.dt = setup.until;
        const Run coarse = finishedRun(setup);
        setup.dt = 0.01;
        const RunTable fine({setup});
        CHECK_EQ(fine.outcomes[0].statistics.steps, coarse.statistics().steps);
        CHECK(coarse.statistics().steps < 40);
        CHECK_EQ(coarse.statistics().rejectedSteps, 0);
        for (std::size_t row = 0; row < fine.rows.size(); ++row) {
            double anomaly = 0;
            for (int round = 0; round < 60; ++round)
                anomaly = fine.at(row, "t") + 0.5 * std::sin(anomaly);
            COMPARE_NEAR(fine.at(row, "x"), std::cos(anomaly) - 0.5, 20 * tolerance);
        }
    }
}

TEST_CASE("taylor agrees with DOP853 on every bundled model, its ledger too") {
    for (const BundledModel& bundled : bundledModels()) {
        CAPTURE(bundled.id);
        Setup setup = setupOf(std::string(bundled.id), "taylor:rtol=1e-12:atol=1e-13");
        setup.until = std::min(setup.until, setup.initial.size() > 100 ? 0.05 : 2.0);
        const Run series = finishedRun(setup);
        setup.lanes[0].method = "dop853";
        const Run stages = finishedRun(setup);
        for (std::size_t i = 0; i < series.point().size(); ++i)
            COMPARE_NEAR(series.point()[i], stages.point()[i], 1e-8 * (1 + std::abs(stages.point()[i])));
    }
}

TEST_CASE("taylor steps over the positions at which a linkage's constraints lose rank") {
    for (const double tolerance : {1e-9, 1e-12, 1e-14}) {
        Setup setup = eventSetup("four-bar", "taylor", 10);
        setup.lanes[0].options = {.rtol = tolerance, .atol = tolerance};
        COMPARE_NEAR(finishedRun(setup).states()[0], 0.328458113, 2e-8);
    }
}

TEST_CASE("the true solution finds switches of time that are briefer than a row") {
    const Setup setup = taylorProblem("if(sin(20*t) > 0.999, 1, 0)", 0, 20);
    Run truth(ModelSystem(setup), std::make_unique<TrueSolution>(), {0.1, setup.until}, {});
    REQUIRE(truth.advanceToEnd());
    COMPARE_NEAR(truth.states()[0], 64 * std::acos(0.999) / 10, 1e-12);
}

TEST_CASE("a long true solution takes to the series, and keeps its digits") {
    // Its limit cycle is x = cos t.
    const Setup setup = eventSetup(
        "states = { x = 1, v = 0 }\nequations = { x = 'v', v = '-x + v*(1 - x^2 - v^2)' }", "dop853", 4000);
    const TimeGrid grid{1, setup.until};
    Run truth(ModelSystem(setup), std::make_unique<TrueSolution>(), grid, {});
    REQUIRE(truth.advanceToEnd());
    COMPARE_NEAR(truth.states()[0], std::cos(4000), 2e-11);
    CHECK(truth.statistics().lastStep > 0.5); // DOP853's are below 0.1 here.
}

TEST_CASE("a system with no equations is told that it can't have taylor") {
    struct Opaque final : System {
        const Structure& structure() const override { return shape; }
        Traits traits() const override { return {}; }
        double rates(double, std::span<const double>, std::span<double> rates) override {
            return rates[0] = 1;
        }
        void jacobian(double, std::span<const double>, std::span<double>) override {}
        double nextJump(double) const override { return HUGE_VAL; }
        std::string explainNonFinite(double, std::span<const double>) override { return {}; }
        Structure shape{1};
    } system;
    const Method& method = methodNamed("taylor");
    CHECK(verdictFor(method, system).kind == Verdict::Kind::Unavailable);
    std::array state{0.0};
    double work = 0;
    const auto failure = makeIntegrator(method, {}, system)->advance(system, {0, 1, 1}, state, work);
    REQUIRE(failure);
    VERIFY_CONTAINS(failure->cause, "needs the equations");
}
