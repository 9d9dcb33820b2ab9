#include "core/analysis/comparison/step_advice.h"
#include "core/analysis/sweep/sweep.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/model/bundled.h"
#include "tests/core/simulation/event_support.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

double lyapunovExponentOf(const Setup& setup, double settle) {
    const SweepAxis unvaried{setup.model->states[0].name, initialState(setup)[0], initialState(setup)[0], 1};
    return runSweep(setup, {.axes = {unvaried}, .measures = {{Measure::Kind::Lyapunov}}, .settle = settle})
        .passes[0][0]
        .measures[0];
}

} // namespace

TEST_CASE("a section samples just after each event") {
    SweepSection section = parseSection("event:floor");
    section.kept = {"v"};
    const std::vector<double> samples =
        runSweep(eventSetup("ball", "rk4"), {.section = section}).passes[0][0].samples;
    COMPARE_NEAR(samples.at(0), 0.5651757436, 1e-10);
    COMPARE_NEAR(samples.at(3), std::sqrt(20.6) / 4, 1e-13);
    CHECK_EQ(runSweep(eventSetup("ball", "rk4"), {.section = parseSection("event:floor:rest")})
                 .passes[0][0]
                 .samples.size(),
             3U);
    VERIFY_CONTAINS(
        messageOf([] { runSweep(eventSetup("neuron", "rk4"), {.section = parseSection("event:spik")}); }),
        "'spike'");
}

TEST_CASE("a sweep takes a run that an event ends as done") {
    const Setup setup = eventSetup(
        "states = { x = 0, y = 0, vx = 1, vy = 1 }\nequations = { x = 'vx', y = 'vy', vx = 0, vy = -10 }\n"
        "events.landed = { when = 'y < 0', stop = true }",
        "rk4");
    const SweepResult result = runSweep(setup, {{{"vy", 1, 10, 10}}, {parseMeasure("final:x")}});
    COMPARE_NEAR(result.passes[0][6].measures[0], 1.4, 1e-13);
    CHECK_EQ(joined(result.warnings()), "");
}

TEST_CASE("a Lyapunov exponent takes the saltation of each jump") {
    // A ball that bounces once a cycle has multipliers whose product is e², and here they are a complex pair.
    for (const char* method : {"rk4", "dop853"}) {
        CAPTURE(method);
        Setup ball = presetSetup(loadModel("bouncing-ball"), "period-1");
        ball.lanes = parseLanes(method, {}, {});
        setValue(ball, "Gamma", 1.2);
        ball.until = 400;
        COMPARE_NEAR(lyapunovExponentOf(ball, 50), std::log(0.5) / (std::numbers::pi / 4), 0.01);
        // A reset keeps a shift in time, though the flow between resets shrinks all at the rate 1.
        COMPARE_NEAR(lyapunovExponentOf(eventSetup("neuron", method, 200), 0), 0, 0.005);
        // This one doubles x - 1 once a second.
        COMPARE_NEAR(lyapunovExponentOf(
                         eventSetup("states = { x = 1 }\nequations = { x = 0 }\n"
                                    "events.tick = { when = 'sin(2*pi*t + 1) < 0', set = { x = '2*x - 1' } }",
                                    method, 20),
                         0),
                     std::numbers::ln2, 1e-6);
        // What a constraint forbids does not count: a damped pendulum forgets at half its damping.
        COMPARE_NEAR(
            lyapunovExponentOf(eventSetup("states = { x = 0.6, y = -0.8, vx = 0, vy = 0 }\nconstraints = { "
                                          "rod = 'x^2 + y^2 - 1' }\n[lagrangian]\n"
                                          "coordinates = { x = 'vx', y = 'vy' }\nkinetic = '(vx^2 + "
                                          "vy^2)/2'\npotential = 'y'\ndissipation = '0.2*(vx^2 + vy^2)'",
                                          method, 100),
                               10),
            -0.2, 0.005);
    }
    CHECK_EQ(lyapunovExponentOf(eventSetup("ball", "rk4"), 0), -HUGE_VAL);
}

TEST_CASE("an accurate step across events gets no warning, and a poor one does") {
    for (const char* model : {"ball", "billiard", "belt", "rod", "neuron", "four-bar"})
        for (const char* method : {"rk4", "gauss4"}) {
            CAPTURE(model);
            CHECK_EQ(joined(stepAdvice(eventSetup(model, method))), "");
        }
    Setup coarse = eventSetup("belt", "euler");
    coarse.dt = 0.2;
    VERIFY_CONTAINS(joined(stepAdvice(coarse)), "too long");
}
