#include "core/analysis/comparison/step_advice.h"
#include "core/analysis/control/difference_equations.h"
#include "core/analysis/control/loop_responses.h"
#include "core/analysis/sweep/sweep.h"
#include "core/integrators/catalogue.h"
#include "core/io/experiment_file.h"
#include "core/linalg/matrix_parts.h"
#include "tests/core/analysis/control/loop_support.h"

#include <numbers>
#include <numeric>

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("samples and delays are exact for any method and step") {
    const Words words{{"pid", "1,0,0"}, {"sensors", "x"}, {"reference", "x=0"}, {"sample", "0.5"}};
    for (const Method& method : methods()) {
        INFO(method.id);
        Setup setup = closed(closed(integrator(), words), {{"delay", "0.5"}});
        if (verdictFor(method, ModelSystem(setup)).kind == Verdict::Kind::Unavailable)
            continue;
        const std::vector<double> rows = columnsOf({stepped(setup, std::string(method.id), 0.5, 2.5)})["x"];
        REQUIRE_EQ(rows.size(), 6);
        for (std::size_t k = 0; k < rows.size(); ++k)
            COMPARE_NEAR(rows[k], std::array{1.0, 1.0, 0.5, 0.0, -0.25, -0.25}[k], 1e-12);
        // With a delay of 0.7, x(k+1) = x(k) - 0.3 x(k-1) - 0.2 x(k-2): 1, 1, 0.7, 0.2, -0.21, -0.41.
        setValue(setup, "loop.delay", 0.7);
        for (const double dt : {0.013, 0.1, 0.37, 2.5})
            COMPARE_NEAR(columnsOf({stepped(setup, std::string(method.id), dt, 2.5)})["x"].back(), -0.41,
                         1e-12);
    }
    // Twice this delay is still within the first sample.
    const Setup early = closed(closed(integrator(), words), {{"delay", "0.1"}});
    COMPARE_NEAR(columnsOf({stepped(early, "euler", 1, 1)})["x"].back(), 0.6 - 0.1 - 0.4 * 0.6, 1e-12);
}

TEST_CASE("an observer's error dies at its poles, whatever the delay") {
    const Words words{
        {"q", "1"}, {"sensors", "x"}, {"at", "x=0"}, {"observer-poles", "-3,-3"}, {"limit", "0.2"}};
    auto run = columnsOf({stepped(closed(doubleIntegrator(), words), "dop853", 0.5, 2)});
    COMPARE_NEAR(run["x"].back() - run["x_hat"].back(), (1 - 3 * 2) * std::exp(-6), 1e-9);

    const Setup late = closed(closed(doubleIntegrator(), words), {{"sample", "0.1"}, {"delay", "0.13"}});
    run = columnsOf({stepped(late, "rk4", 0.1, 1)});
    const auto error = [&](std::size_t k) { return run["v"][k] - run["v_hat"][k]; };
    const double z = std::exp(-0.3);
    REQUIRE_GT(std::abs(error(5)), 0.1);
    for (std::size_t k = 0; k < 8; ++k)
        COMPARE_NEAR(error(k + 2) - 2 * z * error(k + 1) + z * z * error(k), 0, 1e-12);
}

TEST_CASE("a sensor that feels the actuator is observed too") {
    const Setup setup =
        plant("inputs = { u = 0 }\nstates = { x = 1, v = 0 }\nequations = { x = 'v', v = 'u - 4*x' }\n"
              "outputs = { a = 'u - 4*x' }");
    for (const Words& more : {Words{}, Words{{"sample", "0.1"}, {"delay", "0.05"}}}) {
        const Setup loop = closed(closed(setup, {{"sensors", "a"}, {"observer-poles", "-4,-5"}}), more);
        auto run = columnsOf({stepped(loop, "dop853", 0.1, 8)});
        COMPARE_NEAR(run["x_hat"].back(), run["x"].back(), 1e-9);
        const LinearLoop linear(loop);
        REQUIRE(std::ranges::any_of(linear.poles(), [&](Complex pole) {
            return std::abs(poleAsRate(pole, linear.sample()) + 5.0) < 1e-8;
        }));
    }
}

TEST_CASE("references are followed, and integral action removes a steady push") {
    const Setup spring = plant("inputs = { u = 0, w = { signal = 'step(10)', disturbance = true } }\n"
                               "states = { x = 0, v = 0 }\nequations = { x = 'v', v = 'u + w - 2*x - v' }\n"
                               "outputs = { y = '3*x' }");
    const Words words{{"poles", "-3,-4"}, {"reference", "y=6*step(1)"}};
    auto run = columnsOf({stepped(closed(spring, words), "dop853", 1, 30)});
    COMPARE_NEAR(run["y"][9], 6, 1e-8);
    COMPARE_NEAR(run["x"].back(), 2 + 1.0 / 12, 1e-9);
    for (const Words& more :
         {Words{{"poles", "-3,-4,-5"}, {"integral", "y"}},
          Words{{"poles", "-3,-4,-5"}, {"integral", "y"}, {"sensors", "y"}, {"sample", "0.05"}},
          Words{{"pid", "5,4,2"}}})
        COMPARE_NEAR(columnsOf({stepped(closed(closed(spring, words), more), "dop853", 1, 60)})["y"].back(),
                     6, 1e-8);
}

TEST_CASE("an integral does not wind up against a limit") {
    // Out of reach until t = 50. A free integral would hold the limit for another 50 s.
    const Setup lag = plant("inputs = { u = 0 }\nstates = { x = 0 }\nequations = { x = 'u - x' }");
    for (const Words& kind : {Words{{"pid", "2,2,0"}}, Words{{"poles", "-2,-2"}, {"integral", "x"}},
                              Words{{"pid", "2,2,0"}, {"sample", "0.05"}}}) {
        const Setup setup =
            closed(closed(lag, kind), {{"reference", "x=2 - 1.5*step(50)"}, {"limit", "u=0:1"}});
        auto run = columnsOf({stepped(setup, "rk4", 0.01, 56)});
        COMPARE_NEAR(run["x"].back(), 0.5, 0.01);
        REQUIRE_EQ(std::ranges::max(run["u"]), 1);
        REQUIRE_GE(std::ranges::min(run["u"]), 0);
    }
}

TEST_CASE("a PID's derivative gives no kick at the start") {
    const Setup setup = closed(doubleIntegrator(), {{"pid", "2,0,50,0.01"}, {"at", "x=0"}});
    REQUIRE_EQ(columnsOf({stepped(setup, "dop853", 0.1, 0.1)})["u"].front(), -2);
}

TEST_CASE("angles wrap in a new design, and not in a released one") {
    Setup setup = closed(defaultSetup(loadModel("pendulum")), {{"q", "1"}, {"at", "theta=pi"}});
    REQUIRE_EQ(setup.controller->loop.wrapped, std::vector<std::string>{"theta"});
    setValue(setup, "theta", -3);
    COMPARE_NEAR(columnsOf({setup})["theta"].back(), -std::numbers::pi, 1e-9);
    setup.controller->loop = {};
    COMPARE_NEAR(columnsOf({setup})["theta"].back(), std::numbers::pi, 1e-9);
    REQUIRE(closed(defaultSetup(loadModel("rotor")), {}).controller->loop.wrapped.empty());
}

TEST_CASE("noise is Gaussian, white, and fixed by its seed") {
    const Setup still = plant("inputs = { u = 0 }\nstates = { x = 0 }\nequations = { x = '-x + 0*u' }");
    const Setup setup = closed(still, {{"law", "u=x"}, {"sample", "0.01"}, {"noise", "x=2"}});
    const std::vector<double> noise = columnsOf({stepped(setup, "euler", 0.01, 100)})["u"];
    const auto mean = [&](auto term) {
        double sum = 0;
        for (std::size_t k = 1; k < noise.size(); ++k)
            sum += term(noise[k] / 2, noise[k - 1] / 2);
        return sum / static_cast<double>(noise.size() - 1);
    };
    // Four standard errors of 10,000 draws.
    COMPARE_NEAR(mean([](double a, double) { return a; }), 0, 0.04);
    COMPARE_NEAR(mean([](double a, double) { return a * a; }), 1, 0.06);
    COMPARE_NEAR(mean([](double a, double) { return a * a * a * a; }), 3, 0.4);
    COMPARE_NEAR(mean([](double a, double b) { return a * b; }), 0, 0.04);
    REQUIRE_EQ(columnsOf({stepped(setup, "dopri5", 0.07, 0.7)})["u"].back(), noise[70]);
    REQUIRE_NE(columnsOf({stepped(closed(setup, {{"seed", "2"}}), "euler", 0.01, 0.7)})["u"].back(),
               noise[70]);
}

TEST_CASE("the cart-pole falls at the sample time that the poles predict") {
    Setup setup = closed(defaultSetup(loadModel("cart-pole")), {{"sensors", "p,theta"}, {"sample", "0.02"}});
    setValue(setup, "theta", 1e-4);
    const double longest = longestSample(setup).value();
    for (const double share : {0.98, 1.02}) {
        setValue(setup, "loop.sample", share * longest);
        auto run = columnsOf({stepped(setup, "rk4", 0.05, 300)});
        REQUIRE_EQ(std::abs(run["p"].back()) > largestMagnitude(std::span(run["p"]).first(200)), share > 1);
        COMPARE_NEAR(longestSample(setup).value(), longest, 1e-7);
    }
    // x⁺ = (1 - 4T) x.
    COMPARE_NEAR(longestSample(closed(integrator(), {{"gain", "4"}, {"sample", "0.01"}})).value(), 0.5, 1e-7);
}

TEST_CASE("gains and times are swept like parameters") {
    const Setup servo = closed(defaultSetup(loadModel(sourcePath("tests/data/cases/servo.toml"))),
                               {{"pid", "1,0,0"}, {"sensors", "y"}});
    const auto rates =
        runSweep(servo, {{{"loop.kp", 2, 4, 3}}, {{Measure::Kind::ClosedStability}}}).passes[0];
    REQUIRE_LT(rates[0].measures[0], 0);
    COMPARE_NEAR(rates[1].measures[0], 0, 1e-12);
    REQUIRE_GT(rates[2].measures[0], 0);

    // Through KI = 0, where the loop has another shape, and in batches.
    for (const auto& [words, name] :
         {std::pair(Words{{"pid", "2,1,1,0.1"}}, "loop.ki"), std::pair(Words{{"sensors", "x"}}, "K.x"),
          std::pair(Words{{"sensors", "x"}, {"sample", "0.1"}}, "K.v")}) {
        const Setup setup =
            stepped(closed(closed(doubleIntegrator(), words), {{"at", "x=0"}}), "rk4", 0.01, 2);
        const SweepPlan plan{{{name, -1, 3, 9}}, {{Measure::Kind::Final, "x"}}};
        const auto points = runSweep(setup, plan).passes[0];
        for (std::size_t k = 0; k < points.size(); ++k)
            REQUIRE_EQ(points[k].measures[0], columnsOf({setupAt(setup, plan, k)})["x"].back());
    }
}

TEST_CASE("an experiment keeps its loops, and an edit keeps what the loop remembers") {
    const Setup open = defaultSetup(loadModel("cart-pole"));
    const Setup whole = closed(open, {{"poles", "-2,-3,-4±i,-1"},
                                      {"integral", "p"},
                                      {"sensors", "p,theta"},
                                      {"reference", "p=sine(amplitude=0.1)"},
                                      {"law", "F=feedback + 0.01*v_hat"},
                                      {"sample", "0.02"},
                                      {"delay", "0.03"},
                                      {"noise", "p=0.001"},
                                      {"seed", "5"},
                                      {"limit", "F=-9:"}});
    Experiment experiment{closed(open, {{"q", "1"}})};
    experiment.setup.until = 3;
    experiment.edits = {
        {50, SetController{whole.controller}},
        {100, SetValue{"loop.sample", 0.025}},
        {150, SetController{closed(whole, {{"observer-poles", "-9,-9,-9,-9"}}).controller}},
        {200, SetController{closed(open, {{"pid", "30,1,3,0.02"}, {"sensors", "theta"}}).controller}},
        {250, SetController{closed(open, {{"law", "F=-30*theta"}}).controller}}};
    const Experiment read = parseExperiment(experimentText(experiment), "loops.oscilla");
    for (const std::size_t k : {0, 2, 3, 4})
        REQUIRE(std::get<SetController>(read.edits[k].command).controller ==
                std::get<SetController>(experiment.edits[k].command).controller);
    auto run = columnsOf(read);
    REQUIRE_EQ(run["theta"], columnsOf(experiment)["theta"]);
    REQUIRE(
        (std::isnan(run["v_hat"][10]) && std::isfinite(run["v_hat"][60]) && std::isnan(run["v_hat"].back())));
    const Recording recording = replayToFrame(read).lanes[0].recording;
    const std::vector<double> recorded = recording.values(recording.find("v_hat").value(), {0.6, 0.6});
    REQUIRE_EQ(std::ranges::count(recorded, run["v_hat"][60]) > 0, true);

    // Another kind of signal has the equations compiled again, in the middle of a sample.
    const Setup craft = closed(presetSetup(loadModel("quadrotor"), "gusts"),
                               {{"sensors", "px,py,pz,psi"}, {"integral", "px"}, {"sample", "0.04"}});
    Experiment edited{stepped(craft, "rk4", 0.01, 2)};
    const std::vector<double> untouched = columnsOf(edited)["px_hat"];
    edited.edits = {{101, SetSignal{"wind", parseSignal(signalText(craft.inputs.back()) + " + 0", {})}}};
    REQUIRE_EQ(columnsOf(edited)["px_hat"], untouched);
}

TEST_CASE("the presets do what they say, with no false alarm") {
    const auto run = [](const std::string& id, const std::string& preset) {
        const Experiment experiment = loadPreset(loadModel(id), preset);
        REQUIRE_EQ(stepAdvice(experiment.setup), std::vector<std::string>());
        return columnsOf(experiment);
    };
    COMPARE_NEAR(run("mass-spring-damper", "pid")["x"].back(), -0.5, 0.01);
    COMPARE_NEAR(run("cart-pole", "two-sensors")["theta"].back(), 0, 0.02);
    COMPARE_NEAR(std::cos(run("cart-pole", "swing-up")["theta"].back()), 1, 1e-9);
    COMPARE_NEAR(run("mobile-robot", "tracking")["px"].back(), 2.2 * std::sin(0.4 * 32), 0.05);
    COMPARE_NEAR(run("quadrotor", "figure-of-eight")["px"].back(), 1.5 * std::sin(0.6 * 32), 0.05);
    // Computed torque leaves e'' + 8e' + 16e = 0, from e = 1 and e' = -0.9.
    COMPARE_NEAR(run("two-link-arm", "computed-torque")["q1"][100], 0.9 * std::sin(1) + 4.1 * std::exp(-4),
                 1e-7);
    COMPARE_NEAR(run("rotor", "one-sensor")["energy"].back(), 0, 1e-4);
}

TEST_CASE("a sampled controller is written as its difference equations") {
    REQUIRE_EQ(
        differenceEquations(closed(integrator(), {{"pid", "2,3,0"}, {"at", "x=0"}, {"sample", "0.5"}})),
        "x_integral_term[0] = 0\n# At each sample k, 0.5 s apart:\nu[k] = -2*x[k] + x_integral_term[k]\n"
        "x_integral_term[k+1] = x_integral_term[k] - 0.5*3*x[k]\n");
    VERIFY_CONTAINS(differenceEquations(
                        closed(defaultSetup(loadModel("pendulum")), {{"gain", "2,3"}, {"sample", "0.1"}})),
                    "2*wrap(theta[k])");
}
