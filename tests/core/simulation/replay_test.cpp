#include "core/simulation/run/run.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/check.h"
#include "tests/support/core/reference_data.h"

#include <bit>
#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("rows end exactly at the end") {
    const auto endsExactly = [](const char* name, double until, int rows) {
        CAPTURE(name);
        for (const char* integrator : {"euler", "dopri5"}) {
            Setup setup = setupOf("[states]\nx = 0\n[equations]\nx = \"2\"", integrator);
            setup.dt = 0.1;
            setup.until = until;
            const RunTable table({setup});
            REQUIRE_EQ(std::ssize(table.rows), rows);
            REQUIRE(table.last("t") == until);
            COMPARE_NEAR(table.last("x"), 2 * until, 1e-14);
            for (int n = 0; n + 1 < rows; ++n)
                REQUIRE(table.at(n, "t") == n * 0.1);
        }
    };
    endsExactly("three steps", 0.3, 4);
    endsExactly("ten steps", 1.0, 11);
    endsExactly("a shorter last step", 0.25, 4);
    endsExactly("no sliver", 1 + 1e-12, 11);
    endsExactly("less than a step", 0.01, 2);
}

TEST_CASE("every keeps the last row and the same bits") {
    const Experiment experiment{setupOf("mass-spring-damper", "rk4")};
    const RunTable all(experiment);
    const RunTable some(experiment, {.every = 7});
    REQUIRE_EQ(some.rows.size(), (all.rows.size() - 2) / 7 + 2);
    REQUIRE(some.rows[3] == all.rows[21]);
    REQUIRE(some.rows.back() == all.rows.back());
}

TEST_CASE("energy errors match the reference") {
    const nlohmann::json methods = referenceData("three-springs.json").at("integrators");
    for (const char* id : {"implicit-euler", "rk4", "euler"}) {
        const double expected = methods.at(id).at("energy_error");
        const RunTable table({setupOf("three-springs", id)});
        COMPARE_NEAR(table.last("energy_error"), expected, 1e-9 * expected);
        REQUIRE_EQ(table.largest("work"), 0.0);
    }
}

TEST_CASE("midpoint stays at rounding on all four oscillators") {
    for (const char* model : {"rotor", "three-springs", "driven-blocks", "mass-spring-damper"})
        COMPARE_NEAR(RunTable({setupOf(model, "implicit-midpoint")}).largest("energy_error"), 0, 1e-13);
}

TEST_CASE("midpoint stays at rounding through every kind of edit") {
    const RunTable table(busyExperiment("implicit-midpoint"));
    COMPARE_NEAR(table.largest("energy_error"), 0, 1e-13);
    REQUIRE(table.largest("work") > 1);
}

TEST_CASE("a stiffer spring is booked as work") {
    const Experiment experiment{setupOf("three-springs", "gauss6"), {{10, SetValue{"k2", 30}}}};
    const RunTable table(experiment);
    const double stretch = table.at(10, "d2") - table.at(10, "d1");
    COMPARE_NEAR(table.last("work"), (30 - 20) * stretch * stretch / 2, 1e-11);
}

TEST_CASE("a pull brings the mass to the hand") {
    const Experiment experiment{setupOf("rotor", "rk4"), {{5, Pull{{{0, -1.5}}}}}, 2.0};
    COMPARE_NEAR(RunTable(experiment).last("x1"), -1.5, 0.01);
}

TEST_CASE("a pendulum level with its pivot is scaled by kinetic energy") {
    Setup setup = setupOf("[states]\nq = \"pi/2\"\nw = 0\n[equations]\nq = \"w\"\nw = \"-sin(q)\"\n"
                          "[energy]\nkinetic = \"w^2/2\"\npotential = \"-cos(q)\"",
                          "heun");
    const RunTable table({setup});
    const double scale = std::pow(table.largest("w"), 2) / 2;
    COMPARE_NEAR(table.last("energy_error"), std::abs(table.last("energy")) / scale, 1e-15);
    REQUIRE_EQ(table.at(0, "energy_error"), 0.0);
}

TEST_CASE("a blown up lane freezes while the others go on") {
    Setup setup = setupOf("three-springs", "euler,verlet");
    setup.dt = 0.2;
    setup.until = 400;
    const Frame frame = replayToFrame({setup});
    REQUIRE((frame.lanes[0].failure && frame.lanes[0].time < 400));
    REQUIRE((std::isfinite(frame.lanes[0].ledger.error) && frame.lanes[0].ledger.error > 1e290));
    REQUIRE((!frame.lanes[1].failure && frame.lanes[1].time == 400));
    VERIFY_CONTAINS(messageOf<MathError>([&] { throwOnFailure(frame); }), "the equation for v");
}

TEST_CASE("a bad equation fails at once and is named") {
    const RunTable table(
        {setupOf("[states]\ny = 0\nx = 1\n[equations]\ny = \"1\"\nx = \"sqrt(x - 2)\"", "rk4")});
    REQUIRE_EQ(table.rows.size(), 1u);
    VERIFY_CONTAINS(messageOf<MathError>([&] { throwOnFailure(table.outcomes); }),
                    "t = 0: the equation for x (line 6) gives NaN");
}

TEST_CASE("a lane with its own step equals a run with that step") {
    Setup alone = setupOf("rotor", "heun");
    alone.dt = 0.03;
    REQUIRE(RunTable({setupOf("rotor", "rk4,heun:dt=0.03")}, {.lane = 1}).rows == RunTable({alone}).rows);
}

TEST_CASE("compared lanes start from the leaders state") {
    const Setup setup = setupOf("three-springs", "euler");
    const Experiment experiment{setup, {{30, SetLanes{parseLanes("rk4,implicit-midpoint", {}, {})}}}, 1.0};
    const Frame frame = replayToFrame(experiment);
    REQUIRE(frame.lanes[0].state == frame.lanes[1].state);
    REQUIRE(frame.lanes[0].state == replayToFrame({setup, {}, 1.0}).lanes[0].state);
    REQUIRE_EQ(frame.lanes[1].ledger.error, 0.0);
}

TEST_CASE("ghosts follow the closed forms") {
    Setup setup = setupOf("[states]\nx = 1\n[equations]\nx = \"-x^2\"", "euler");
    setup.until = 1;
    setup.trueSolution = true;
    setup.linearisation = OperatingPoint{{1}, {}};
    const Frame frame = replayToFrame({setup});
    COMPARE_NEAR(frame.lanes[1].state[0], 0.5, 1e-11);
    COMPARE_NEAR(frame.lanes[2].state[0], (1 + std::exp(-2.0)) / 2, 1e-13); // x' = 1 - 2x
    const Recording& euler = frame.lanes[0].recording;
    COMPARE_NEAR(euler.values(*euler.find("state_error")).back(), 0.5 - frame.lanes[0].state[0], 1e-11);
}

TEST_CASE("a controller replaces the signal within its limit") {
    Setup setup = setupOf("double-integrator", "dop853");
    setup.initial = {0.0, 0.0};
    setup.until = 3;
    setup.controller = Controller{{0}, Matrix{{1, 2}}, {{1, 0}, {0}}, {HUGE_VAL}};
    COMPARE_NEAR(RunTable({setup}).last("p"), 1 - 4 * std::exp(-3.0), 1e-7);
    setup.controller->limits = {0.25};
    REQUIRE_EQ(RunTable({setup}).largest("u"), 0.25);
}

TEST_CASE("signals have their waveforms") {
    Setup setup = setupOf("double-integrator", "rk4");
    const auto inputAt = [&](const char* signal, double time) {
        setSignal(setup, "u", parseSignal(signal, {}));
        setup.until = time;
        const double direct = RunTable({setup}).last("u");
        setSignal(setup, "u", parseSignal(signalExpression(setup.inputs[0]), {}));
        return std::abs(RunTable({setup}).last("u") - direct) < 1e-14 ? direct : std::nan("");
    };
    REQUIRE_EQ(inputAt("step(amplitude=2, start=1, offset=-1)", 0.9), -1.0);
    REQUIRE_EQ(inputAt("step(amplitude=2, start=1, offset=-1)", 1), 1.0);
    REQUIRE_EQ(inputAt("pulse(amplitude=-3, start=1, width=1/2)", 1.25), -3.0);
    REQUIRE_EQ(inputAt("square(frequency=1)", 0.75), -1.0);
    COMPARE_NEAR(inputAt("sine(frequency=1/8)", 1), std::sqrt(0.5), 1e-15);
    COMPARE_NEAR(inputAt("chirp(frequency=1, end_frequency=2, duration=2)", 1),
                 std::sin(2 * std::numbers::pi * 1.25), 1e-14);
}

TEST_CASE("bad values are refused with their cause") {
    Setup setup = setupOf("rotor", "rk4");
    const Setup before = setup;
    VERIFY_CONTAINS(messageOf([&] { setValue(setup, "m1", 0, {"--set"}); }), "--set: m1 must be above 0");
    VERIFY_CONTAINS(messageOf([&] { setValue(setup, "kcoupling", 1); }), "Did you mean 'k_coupling'?");
    VERIFY_CONTAINS(messageOf([&] { setValue(setup, "u1", 1); }), "‹input›");
    VERIFY_CONTAINS(messageOf([&] { applyTo(setup, SetStep{-1}); }), "above 0");
    VERIFY_CONTAINS(messageOf([&] { applyTo(setup, SetSignal{"u1", parseSignal("x1", {})}); }), "x1");
    VERIFY_CONTAINS(messageOf([] { parseLanes("rk4:rtol=1e-3", {}, {}); }), "rk4 has no setting 'rtol'");
    REQUIRE(setup == before);
}

TEST_CASE("an edited model keeps what the user set unless the edit changed it") {
    const auto text = [](const char* b) {
        return std::string("[parameters]\na = 1\nb = ") + b + "\n[states]\nx = 1\n[equations]\nx = \"a*b\"";
    };
    Setup setup = setupOf(text("2"), "heun");
    for (const char* name : {"a", "b", "x"})
        setValue(setup, name, 9);
    const Setup next = carriedOver(setup, readModel({"test.toml", text("3")}));
    REQUIRE(next.parameters == std::vector({9.0, 3.0}));
    REQUIRE_EQ(valueOf(next, "x"), 9.0);
    REQUIRE_EQ(next.lanes[0].method, "heun");
}

// The motion is chaotic, so one other bit in any function or choice of a step changes all of the end. A
// change of this number changes what saved experiments replay to.
TEST_CASE("a replay has the same bits on every machine") {
    const char* everyFunction = R"m(
        states = { x = 1, v = 0 }
        [equations]
        x = "v"
        v = """-sin(x) - 0.1*v + 1.2*cos(0.7*t) + noise(0.1, 0.5, 1) + 0.01*(tan(sin(x)) + asin(sin(v)/2) + acos(cos(x)/2)
            + atan(x) + atan2(v, 2) + sinh(v) - cosh(sin(v)) + tanh(v) + asinh(x) + acosh(2 + v^2) + atanh(sin(x)/2)
            + exp(-v^2) + log(1 + v^2) + log10(2 + v^2) + erf(v) + hypot(1, v) + (1 + v^2)^0.3) - 0.2*v"""
    )m";
    std::uint64_t hash = 0;
    for (const char* model : {"double-pendulum", everyFunction}) {
        Setup setup = setupOf(model, "rk4,gauss4,dopri5,dop853,radau5:rtol=1e-5,taylor");
        setup.dt = 0.01;
        setup.until = 60;
        throwOnFailure(replayRows({setup, {{100, Shove{{{1, 0.5}}}}}}, {.every = 1000}, [&](const Row& row) {
            for (const double value : row.values.first(1 + setup.initial.size()))
                hash = (hash ^ std::bit_cast<std::uint64_t>(value) ^ hash >> 29) * 0x100000001B3;
        }));
    }
    CHECK_EQ(hash, 7441154343652851817U);
}

TEST_CASE("rows that nobody reads change no bit") {
    for (const char* lanes : {"rk4", "euler:dt=0.37"}) { // The second overflows on the way.
        Setup setup = setupOf("rotor", lanes);
        setup.until = lanes[0] == 'r' ? 20.005 : 2000;
        const auto lastRow = [&](std::int64_t every) {
            Run run = runOf(ModelSystem(setup), setup.lanes[0]);
            for (std::int64_t tick = 0, last = run.grid().tickAt(setup.until); tick < last;)
                run.advanceTo(tick = std::min(tick + every, last));
            std::vector<double> numbers(run.point().begin(), run.point().end());
            numbers.insert(numbers.end(), {run.time(), static_cast<double>(run.statistics().evaluations),
                                           run.failure() ? -1 : run.read().ledger.error});
            return numbers;
        };
        CHECK_EQ(lastRow(1), lastRow(700));
    }
}
