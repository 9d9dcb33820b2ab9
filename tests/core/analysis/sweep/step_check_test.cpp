#include "core/analysis/comparison/step_advice.h"
#include "core/analysis/sweep/drive_period.h"
#include "core/analysis/sweep/sweep.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/bundled.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

Setup sweptCase(const std::string& name, const char* method = "rk4") {
    return setupOf(sourcePath("tests/data/cases/" + name + ".toml"), method);
}

std::string warningsOf(const Setup& setup, const SweepPlan& plan) {
    return joined(runSweep(setup, plan).warnings(), "\n");
}

/// An oscillator with a pulse, a periodic coefficient, a stiff corner or a fast drive, mild or severe.
std::string randomOscillator(std::mt19937& random) {
    const auto between = [&](double low, double high) {
        return roundedText(low * std::pow(high / low, static_cast<double>(random() % 1000) / 1000), 4);
    };
    std::string force = "-" + between(1, 400) + "*x";
    force += " - " + between(0.05, 1) + "*v";
    const std::string size = between(1, 30);
    const std::string time = between(0.5, 3);
    switch (random() % 4) {
    case 0: {
        const std::string width = between(1e-4, 0.1);
        force += " + " + size + "/" + width + "*pulse(" + time + ", " + width + ")";
        break;
    }
    case 1: force += " + 10*" + size + "*cos(" + between(2, 700) + "*t)*x"; break;
    case 2: force += " + " + between(10, 1e7) + "*max(-x, 0)"; break;
    default: force += " + 100*" + size + "*sin(" + between(5, 700) + "*t)";
    }
    return "states = { x = 1, v = 0 }\nequations = { x = 'v', v = '" + force +
           "' }\nsimulation = { until = 4 }";
}

} // namespace

TEST_CASE("a sweep says when a switch, a stiff corner or a fast drive makes it depend on the step") {
    const std::string belt =
        warningsOf(sweptCase("typed-belt"), {{{"vb", 0.2, 0.2, 1}}, {parseMeasure("max:x")}, {}, 20});
    VERIFY_CONTAINS(belt, "switch");
    VERIFY_CONTAINS(belt, "‹dt›");

    Setup floor = sweptCase("stiff-floor");
    floor.until = 5;
    const std::string bounce = warningsOf(floor, {{{"g", 9.81, 9.81, 1}}, {parseMeasure("max:y")}});
    VERIFY_CONTAINS(bounce, "but 1 by");
    VERIFY_CONTAINS(bounce, "3160 rad/s");

    Setup driven = setupOf("mass-spring-damper", "rk4");
    setValue(driven, "c", 1);
    setValue(driven, "k", 1e4);
    setSignal(driven, "u", parseSignal("sine(amplitude=1)", {}));
    driven.dt = 0.01;
    driven.until = 50;
    const SweepPlan resonance{{{"u.omega", 98, 101, 4}}, {parseMeasure("amplitude:x")}, {}, 40};
    VERIFY_CONTAINS(warningsOf(driven, resonance), "steps a period");
    driven.dt = 0.002;
    const SweepResult fine = runSweep(driven, resonance);
    CHECK(fine.warnings().empty());
    COMPARE_NEAR(fine.passes[0][2].measures[0], 0.01, 1e-5);
}

TEST_CASE("a sweep says when it passes a pulse narrower than the step, or its rows alias the motion") {
    const Setup kicked = setupOf(
        "states = { x = 1, v = 0 }\nequations = { x = 'v', v = '-x + 5000*exp(-((t - 5.0012)/0.0002)^2)' }",
        "rk4");
    VERIFY_CONTAINS(warningsOf(kicked, {{{"x", 1, 1, 1}}, {parseMeasure("final:x")}}), "‹max-step›");

    // Every row falls on a zero of x = sin(100 π t).
    Setup fast =
        setupOf("states = { x = 0, v = '100*pi' }\nequations = { x = 'v', v = '-(100*pi)^2*x' }", "dop853");
    fast.until = 1;
    const SweepPlan plan{{{"x", 0, 0, 1}}, {parseMeasure("amplitude:x")}};
    VERIFY_CONTAINS(warningsOf(fast, plan), "with closer rows");
    fast.dt = 0.0005;
    CHECK_EQ(warningsOf(fast, plan), "");
}

TEST_CASE("a great transient does not hide a later pulse that the step misses") {
    const auto kickedBy = [](const std::string& pulse) {
        Setup setup = setupOf(
            "states = { x = 1000, v = 0 }\nequations = { x = 'v', v = '-9*x - 3*v + " + pulse + "' }", "rk4");
        setup.until = 16;
        return setup;
    };
    const SweepPlan plan{{{"x", 1000, 1000, 1}}, {parseMeasure("final:x")}};
    for (const char* missed : {"1000*pulse(15.001, 0.002)", "2000*exp(-((t - 15.0025)/0.0005)^2)"}) {
        VERIFY_CONTAINS(joined(stepAdvice(kickedBy(missed))), "by t = 15");
        VERIFY_CONTAINS(warningsOf(kickedBy(missed), plan), "by t = 15");
    }
    for (const char* followed : {"0", "10*exp(-((t - 15)/0.1)^2)"}) {
        CHECK_EQ(joined(stepAdvice(kickedBy(followed))), "");
        CHECK_EQ(warningsOf(kickedBy(followed), plan), "");
    }
}

TEST_CASE("chaos is no reason for a warning") {
    Setup lorenz = sweptCase("lorenz");
    lorenz.dt = 0.01;
    lorenz.until = 100;
    CHECK_EQ(warningsOf(lorenz,
                        {{{"rho", 26, 32, 9}}, {parseMeasure("final:x"), parseMeasure("lyapunov")}, {}, 10}),
             "");
    CHECK_EQ(joined(stepAdvice(lorenz)), "");
    for (const char* id : {"double-pendulum", "duffing"}) {
        Setup setup = defaultSetup(loadModel(id));
        setup.until = 400;
        CHECK_EQ(joined(stepAdvice(setup)), "");
    }
    Setup upright = defaultSetup(loadModel("pendulum"));
    setValue(upright, "theta", std::numbers::pi);
    CHECK_EQ(joined(stepAdvice(upright)), "");
}

TEST_CASE("no bundled model's sweep has a warning at its defaults") {
    for (const BundledModel& bundled : bundledModels()) {
        const Setup setup = defaultSetup(loadModel(std::string(bundled.id)));
        const std::string state = setup.model->states[0].name;
        const double start = initialState(setup)[0];
        CHECK_MESSAGE(warningsOf(setup, {{{state, start, start, 1}},
                                         {parseMeasure("max:" + state), parseMeasure("final:" + state)}}) ==
                          "",
                      bundled.id);
    }
}

TEST_CASE("a run that chatters is not said to blow up") {
    const SweepPlan plan{{{"F", 3, 3, 1}}, {parseMeasure("max:x")}};
    const std::string warning = warningsOf(sweptCase("dry-friction", "implicit-midpoint"), plan);
    VERIFY_CONTAINS(warning, "stopped");
    CHECK(warning.find("blew up") == std::string::npos);
    CHECK(warning.find("infinite") == std::string::npos);
    for (const char* slides : {"dopri5", "radau5"})
        CHECK_EQ(warningsOf(sweptCase("dry-friction", slides), plan), "");
}

TEST_CASE("a section finds a crossing that lies between two rows on the same side") {
    // x = (t - 5)² - 0.01 rises through 0 at 5.1. Eight points make a batch.
    for (const char* method : {"dopri5", "radau5", "rk4", "gauss4"}) {
        Setup setup = sweptCase("two-crossings", method);
        setup.dt = 0.4;
        const SweepResult result = runSweep(setup, {{{"x", 24.99, 24.99, 8}}, {}, parseSection("x=0")});
        for (const PointResult& point : result.passes[0]) {
            REQUIRE_EQ(point.samples.size(), 2U);
            COMPARE_NEAR(point.samples[0], 5.1, 1e-10);
        }
    }
}

TEST_CASE("on random models no run or sweep is both far off and silent, or both right and warned of") {
    std::mt19937 random(7);
    int farOff = 0;
    int right = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const std::string text = randomOscillator(random);
        const char* method = std::array{"rk4", "heun", "verlet", "implicit-midpoint", "rk4"}[trial % 5];
        CAPTURE(text);
        CAPTURE(method);
        const Setup setup = setupOf(text, method);
        const RunTable run({setup});
        const RunTable tight({setupOf(text, "dop853:rtol=1e-11:atol=1e-12:max-step=0.001")});
        const auto errorOf = [&](const char* column) {
            double error = run.rows.size() < tight.rows.size() ? HUGE_VAL : 0;
            for (std::size_t row = 0; row < run.rows.size(); ++row)
                error = std::max(error, std::abs(run.at(row, column) - tight.at(row, column)));
            return error / tight.largest(column);
        };
        const bool warned = !stepAdvice(setup).empty();
        if (errorOf("x") > 0.25) {
            ++farOff;
            CHECK(warned);
        } else if (std::max(errorOf("x"), errorOf("v")) < 0.02) {
            ++right;
            CHECK(!warned);
        }
        const SweepResult sweep = runSweep(setup, {{{"x", 1, 1, 1}}, {parseMeasure("final:x")}});
        const double sweptError =
            std::abs(sweep.passes[0][0].measures[0] - tight.last("x")) / tight.largest("x");
        CHECK((sweptError <= 0.1 || !sweep.warnings().empty()));
    }
    CHECK(farOff >= 10);
    CHECK(right >= 10);
}

TEST_CASE("steps that straddle samples are said, and those that divide them are not") {
    const auto adviceUnder = [](const std::string& hold) {
        Setup setup =
            setupOf("states = { x = 0, v = 0 }\nequations = { x = 'v', v = '-100*x - v + noise(1, " + hold +
                        ", 3)' }",
                    "rk4");
        setup.dt = 0.01;
        setup.until = 10;
        return joined(stepAdvice(setup));
    };
    VERIFY_CONTAINS(adviceUnder("0.053"), "straddle the samples");
    CHECK_EQ(adviceUnder("0.05"), "");
}

TEST_CASE("the hold of noise is no period of the drive") {
    const Setup setup =
        setupOf("states = { x = 0 }\nequations = { x = 'sin(pi*t) + noise(1, 0.3, 1)' }", "rk4");
    COMPARE_NEAR(drivePeriod(setup), 2, 1e-12);
}
