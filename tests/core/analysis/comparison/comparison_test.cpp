#include "core/analysis/comparison/accuracy_study.h"
#include "core/analysis/comparison/scoreboard.h"
#include "core/analysis/comparison/step_advice.h"
#include "core/base/text.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

Setup withLanes(ModelPtr model, std::string_view lanes) {
    Setup setup = defaultSetup(std::move(model));
    setup.lanes = parseLanes(lanes, {}, {});
    return setup;
}

Setup secondOrderSetup(const std::string& force, std::string_view lanes, double dt, double until) {
    Setup setup = withLanes(
        readModel({"test", "[states]\nx = 1\nv = 0\n[equations]\nx = 'v'\nv = '" + force + "'\n"}), lanes);
    setup.dt = dt;
    setup.until = until;
    return setup;
}

std::string adviceFor(const Setup& setup) {
    return joined(stepAdvice(setup), "\n");
}

} // namespace

TEST_CASE("scoreboard holds the largest errors") {
    const Scoreboard board =
        scoreLanes(withLanes(loadModel("three-springs"), "implicit-euler,rk4,exact,dopri5:rtol=1e-4"));
    COMPARE_NEAR(board.lanes[0].energyError, 0.9988456129096976, 1e-12);
    COMPARE_NEAR(board.lanes[1].energyError, 0.0008878156672486276, 1e-12);
    REQUIRE_EQ(board.lanes[1].outcome.statistics.evaluations, 4 * 450);
    COMPARE_NEAR(board.lanes[2].energyError, 0, 1e-13);
    COMPARE_NEAR(board.lanes[3].step * double(board.lanes[3].outcome.statistics.steps), 15, 1e-12);
    REQUIRE(board.lanes[3].step > 2.0 / 30);
}

TEST_CASE("state error is the distance from the closed form") {
    const LaneScore euler = scoreLanes(secondOrderSetup("-x", "euler", 0.1, 1)).lanes[0];
    COMPARE_NEAR(euler.stateError, std::abs(std::pow(Complex(1, 0.1), 10) - std::polar(1.0, 1.0)), 1e-14);
    REQUIRE(std::isnan(euler.energyError));
}

TEST_CASE("lane that never moves has no score") {
    const LaneScore stuck = scoreLanes(secondOrderSetup("sqrt(x - 2)", "rk4", 0.1, 1)).lanes[0];
    REQUIRE((stuck.outcome.failure && std::isnan(stuck.stateError)));
}

TEST_CASE("warns of blow up and of heavy damping") {
    VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.03, 3)), "numerical growth");
    VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.025, 3)), "numerical damping");
    // RK4 takes (ω dt)⁶/144 off the amplitude in a step: 6 % over the run at 0.005, and most of it at
    // 0.01.
    VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.03, 3)), "A step of 0.005 would do");
    REQUIRE_EQ(adviceFor(secondOrderSetup("-10000*x", "rk4", 0.005, 3)), "");
    VERIFY_CONTAINS(adviceFor(secondOrderSetup("-10000*x", "implicit-midpoint", 0.02, 3)), "21 % too slow");
    REQUIRE_EQ(adviceFor(secondOrderSetup("-10000*x", "exact,dopri5", 1, 3)), "");
}

TEST_CASE("warns of a stiff decay only where it harms") {
    VERIFY_CONTAINS(adviceFor(secondOrderSetup("-x - 1000*v", "rk4", 0.01, 3)), "time constant of 0.001 s");
    REQUIRE_EQ(adviceFor(secondOrderSetup("-x - 1000*v", "implicit-euler,radau5", 0.01, 3)), "");
    VERIFY_CONTAINS(adviceFor(secondOrderSetup("-x - 1e10*v", "dopri5", 0.01, 3)), "radau5");
    VERIFY_CONTAINS(adviceFor(secondOrderSetup("-x - 1000*x^2*v", "rk4", 0.01, 3)), "too long");
}

TEST_CASE("no bundled model starts with a warning") {
    for (const BundledModel& bundled : bundledModels())
        REQUIRE_EQ(adviceFor(defaultSetup(loadModel(std::string(bundled.id)))), "");
}

TEST_CASE("tells physical from numerical growth") {
    const ModelPtr rotor = loadModel("rotor");
    const Setup excited = presetSetup(rotor, "self-excited");
    VERIFY_CONTAINS(physicalGrowthNote(excited).value_or(""), "physics");
    REQUIRE_EQ(adviceFor(excited), "");
    REQUIRE(!physicalGrowthNote(withLanes(rotor, "euler")));
    VERIFY_CONTAINS(adviceFor(withLanes(rotor, "euler")), "numerical growth");
}

TEST_CASE("every method shows its order on the four oscillators") {
    for (const char* id : {"rotor", "three-springs", "driven-blocks", "mass-spring-damper"}) {
        Setup setup = defaultSetup(loadModel(id));
        for (const Method& method : methods()) {
            if (method.family == Family::Exact)
                continue;
            // Taylor's usual order reaches rounding within a few steps.
            setup.lanes = {{method.id, {.rtol = method.sumsSeries() ? 0.1 : 1e-8}}};
            const int expected = orderOf(method, setup.lanes[0].options);
            const double order = studyAccuracy(setup, Refinement::Step).curves[0].order.value_or(0);
            REQUIRE_MESSAGE(std::abs(order - expected) < 0.1 * expected, id, ", ", method.id, ": ", order);
        }
    }
}

TEST_CASE("a model whose Jacobian is too large is still run, judged and scored") {
    // All in step, every difference of phase decays at the rate K.
    const ModelPtr cells = readModel({"cells.toml", R"m(
        parameters = { N = 1000, K = 2 }
        states = { "x[i = 1..N]" = "1e-6*sin(i)" }
        equations = { "x[i]" = "K/N*sum(j = 1..N, sin(x[j] - x[i]))" }
        simulation = { dt = 0.05, until = 0.2 })m"});
    Setup setup = withLanes(cells, "rk4");
    CHECK_EQ(adviceFor(setup), "");
    CHECK(scoreLanes(setup).lanes[0].stateError < 1e-10);
    setup.dt = 2;
    setup.until = 20;
    VERIFY_CONTAINS(adviceFor(setup), "a time constant of 0.5 s");
    VERIFY_CONTAINS(messageOf([&] { scoreLanes(withLanes(cells, "radau5")); }),
                    "cells.toml: the integrator radau5");
}

TEST_CASE("high order wins at tight tolerances") {
    const AccuracyStudy study = studyAccuracy(withLanes(loadModel("pendulum"), "bogacki-shampine,dop853"),
                                              Refinement::StepOrTolerance);
    const auto costOfEightDigits = [](const AccuracyCurve& curve) {
        const auto point =
            std::ranges::find_if(curve.points, [](const AccuracyPoint& p) { return p.error < 1e-8; });
        return point == curve.points.end() ? std::nan("") : point->evaluations;
    };
    REQUIRE(50 * costOfEightDigits(study.curves[1]) < costOfEightDigits(study.curves[0]));
}

TEST_CASE("study stops when asked") {
    std::stop_source source;
    const Progress progress{source.get_token(), [&](double) { source.request_stop(); }};
    REQUIRE_THROWS_AS(studyAccuracy(defaultSetup(loadModel("rotor")), Refinement::Step, progress), Cancelled);
}
