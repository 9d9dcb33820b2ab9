#include "core/io/experiment_file.h"
#include "core/simulation/live/timeline.h"
#include "core/simulation/starts/start_measures.h"
#include "core/simulation/starts/start_text.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

const char* const unitSpring =
    "[parameters]\nk = 1\n[states]\nx = 1\nv = 0\n[equations]\nx = 'v'\nv = '-k*x'\n";

Setup withStarts(Setup setup, const std::vector<std::string>& texts, double until) {
    std::vector<LoopWord> words;
    for (const std::string& text : texts)
        words.push_back({"starts", text, {"here"}});
    applyStartWords(setup, words);
    setup.until = until;
    return setup;
}

std::vector<double> copyOfState(std::span<const double> state) {
    return {state.begin(), state.end()};
}

/// Each start of the last frame must be where its own rows end.
void requireFrameMatchesRows(const Experiment& experiment) {
    const Frame frame = replayToFrame(experiment);
    std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> ends;
    replayRows(experiment, {.everyStart = true}, [&](const Row& row) {
        ends[{row.lane, row.start}] = copyOfState(row.values.subspan(1, experiment.setup.initial.size()));
    });
    REQUIRE_EQ(ends.size(), frame.starts->list->size() * frame.starts->states.size());
    for (const auto& [key, end] : ends)
        REQUIRE_EQ(copyOfState(frame.starts->state(key.first, key.second)), end);
}

} // namespace

TEST_CASE("a grid begins at the setup's own start, and its last range changes fastest") {
    const StartList list(withStarts(setupOf(unitSpring, "rk4"), {"x=2:3:2", "v=-1:1:3"}, 1));
    REQUIRE_EQ(list.size(), 6);
    REQUIRE_EQ(copyOfState(list.state(0)), std::vector<double>{2, -1});
    REQUIRE_EQ(copyOfState(list.state(1)), std::vector<double>{2, 0});
    REQUIRE_EQ(copyOfState(list.state(5)), std::vector<double>{3, 1});
}

TEST_CASE("bad starts are refused with their cause") {
    for (const auto& [text, cause] : {std::pair("y=0:1:2", "no state 'y'"),
                                      {"k=0:1:2", "is a parameter"},
                                      {"x=0:1", "NAME=FROM:TO:COUNT"},
                                      {"x=0:1:2.5", "whole number"},
                                      {"x=0:1:200,v=0:1:200", "40000 starts are too many"},
                                      {"x=0:1:2,x=0:1:2", "given twice"},
                                      {"blob(x=0:1, v=0:0, 16)", "wider than 0"},
                                      {"twins(3, 1e308)", "too large"},
                                      {"orbits(x=1)", "Did you mean 'orbit'"}})
        VERIFY_CONTAINS(messageOf([&, text = text] { withStarts(setupOf(unitSpring, "rk4"), {text}, 1); }),
                        cause);
    VERIFY_CONTAINS(
        messageOf([] { checkRunnable({withStarts(setupOf("bouncing-ball", "rk4"), {"y=1:-1:3"}, 1)}); }),
        "start 3");
}

TEST_CASE("every start follows the closed form") {
    const Frame frame = replayToFrame(
        {withStarts(setupOf(unitSpring, "rk4,dopri5:rtol=1e-10:atol=1e-12"), {"x=-1:1:30", "v=0:2:10"}, 2)});
    for (const std::size_t lane : {0, 1})
        for (std::size_t start = 0; start < 300; ++start) {
            const std::span<const double> first = frame.starts->list->state(start);
            COMPARE_NEAR(frame.starts->state(lane, start)[0], first[0] * std::cos(2) + first[1] * std::sin(2),
                         1e-8);
        }
}

TEST_CASE("starts in batches have the bits of single runs, through every kind of edit") {
    Experiment experiment{withStarts(setupOf("double-pendulum", "rk4"), {"twins(45, 1e-3)"}, 1)};
    experiment.edits = {{20, SetValue{"m2", 2}},
                        {40, SetStates{{{0, 0.5}}}},
                        {60, SetStep{0.004}},
                        {80, SetLanes{{{"heun"}, {"implicit-midpoint"}}}},
                        {100, SetValue{"g", 5}}};
    requireFrameMatchesRows(experiment);

    experiment = {withStarts(setupOf("pendulum", "rk4"), {"blob(theta=0:1, omega=0:1, 16)"}, 1)};
    experiment.edits = {
        {20, SetSignal{"u", parseSignal("noise(sigma=1, hold=0.05)", {})}},
        {50, SetController{loadPreset(loadModel("mass-spring-damper"), "pid").setup.controller}}};
    std::get<SetController>(experiment.edits[1].command).controller->loop.sensors = {"theta"};
    std::get<SetController>(experiment.edits[1].command).controller->loop.references.clear();
    requireFrameMatchesRows(experiment);
    requireFrameMatchesRows({withStarts(setupOf("bouncing-ball", "rk4"), {"y=0.1:1:12"}, 1)});
}

TEST_CASE("starts go on after the first has stopped, and failures are counted") {
    const Setup setup = setupOf("[states]\nx = 1\n[equations]\nx = 'x^2'\n", "rk4");
    const Frame frame = replayToFrame({withStarts(setup, {"x=2:-1:4"}, 3)});
    COMPARE_NEAR(frame.starts->state(0, 3)[0], -1.0 / 4, 1e-9);
    REQUIRE_EQ(frame.starts->failureCount(), 1);
}

TEST_CASE("a blob's area changes by the determinant of each method's step") {
    const Frame frame = replayToFrame(
        {withStarts(setupOf(unitSpring, "verlet,euler,implicit-euler"), {"blob(x=1:2, v=0:1, 32)"}, 20)});
    const double growth = std::pow(1 + 0.01 * 0.01, 2000);
    const StartMeasures& last = frame.starts->history.back();
    COMPARE_NEAR(last.area[0], 1, 1e-12);
    COMPARE_NEAR(last.area[1], growth, 1e-11);
    COMPARE_NEAR(last.area[2], 1 / growth, 1e-9);
}

TEST_CASE("a sheared blob has Liouville's area, or no number") {
    Setup setup = withStarts(setupOf("pendulum", "rk4"), {"blob(theta=1:3, omega=-1:1, 200)"}, 30);
    const Frame frame = replayToFrame({setup});
    std::size_t measured = 0;
    for (const StartMeasures& measures : frame.starts->history)
        if (!std::isnan(measures.area[0]) && ++measured)
            COMPARE_NEAR(measures.area[0] / std::exp(-0.1 * measures.time), 1, 0.005);
    REQUIRE(measured > 20);
    setValue(setup, "b", 0);
    setup = withStarts(setup, {"blob(theta=2:4, omega=-1:1, 32)"}, 30);
    REQUIRE(std::isnan(replayToFrame({setup}).starts->history.back().area[0]));
}

TEST_CASE("the twins' slope is the exponent, and regular motion has none") {
    const auto fitOf = [](const Setup& setup) {
        return fitSeparation(replayToFrame({setup}).starts->history, 0).value();
    };
    const Setup line = setupOf("[states]\nx = 0\ny = 0\n[equations]\nx = '0.7*x'\ny = 'cos(t)'\n", "rk4");
    const SeparationFit growth = fitOf(withStarts(line, {"twins(3, 1e-9)"}, 40));
    COMPARE_NEAR(growth.slope, 0.7, 1e-8);
    COMPARE_NEAR(growth.to, std::log(0.03 / 1e-9) / 0.7, 0.11);
    REQUIRE(growth.isExponential);
    // Lorenz's exponent is 0.906, and 20 s of one orbit give it roughly.
    COMPARE_NEAR(fitOf(presetSetup(loadModel("lorenz"), "twins")).slope, 0.906, 0.1);
    REQUIRE(fitOf(presetSetup(loadModel("double-pendulum"), "twins")).isExponential);
    for (const double until : {10, 100, 1000}) {
        Setup regular = withStarts(setupOf("pendulum", "rk4"), {"twins(2, 1e-9)"}, until);
        setValue(regular, "b", 0);
        REQUIRE_FALSE(fitOf(regular).isExponential);
    }
}

TEST_CASE("starts are wound back with the run, and saved with it") {
    const Setup setup = withStarts(setupOf("pendulum", "rk4"),
                                   {"orbit(theta=0.1, omega=1/3)", "twins(40, 1e-7)", "theta=1:2:3"}, 5);
    Timeline timeline({setup});
    timeline.advance(100, INFINITY);
    const Frame early = timeline.frame();
    timeline.advance(300, INFINITY);
    timeline.jumpToward(1);
    timeline.advance(1000, 1);
    REQUIRE_EQ(timeline.frame().starts->states, early.starts->states);
    REQUIRE_EQ(timeline.frame().starts->history.size(), early.starts->history.size());
    REQUIRE(parseExperiment(experimentText({setup}), "saved").setup.starts == setup.starts);
    REQUIRE(carriedOver(setup, loadModel("duffing")).starts == std::vector{setup.starts[1]});
}
