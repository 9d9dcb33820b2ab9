#include "core/base/job_thread.h"
#include "core/eval/machine_code.h"
#include "core/io/experiment_file.h"
#include "core/simulation/live/player.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/check.h"

#include <random>
#include <semaphore>

using namespace oscilla;
using namespace oscilla::test;

namespace {

void seek(Timeline& timeline, double time) {
    timeline.jumpToward(time);
    timeline.advance(1'000'000, time);
}

} // namespace

TEST_CASE("slicing and scrubbing do not change the bits") {
    std::mt19937 random(3);
    for (const char* integrator : {"rk4", "dopri5", "radau5", "verlet", "generalized-alpha", "gauss4"}) {
        const Experiment experiment = busyExperiment(integrator);
        Timeline straight(experiment);
        straight.advance(200, HUGE_VAL);
        Timeline winding(experiment);
        while (winding.simulation().tick() < 200) {
            if (random() % 8 == 0)
                seek(winding, winding.simulation().time() * (50 + random() % 50) / 100);
            winding.advance(std::min<std::int64_t>(1 + random() % 20, 200 - winding.simulation().tick()),
                            HUGE_VAL);
        }
        const LaneFrame a = straight.frame().lanes[0];
        const LaneFrame b = winding.frame().lanes[0];
        REQUIRE_MESSAGE((a.state == b.state && a.ledger.work == b.ledger.work), integrator);
        REQUIRE(a.recording.values(1) == b.recording.values(1));
    }
}

TEST_CASE("an edit in the past replaces what followed and lets go") {
    Timeline timeline(busyExperiment("rk4"));
    timeline.advance(200, HUGE_VAL);
    seek(timeline, 0.3);
    REQUIRE(timeline.furthestTime() > 4);
    timeline.edit(SetValue{"c", 1});
    const Experiment kept = timeline.experiment();
    REQUIRE_EQ(kept.end.value(), 0.3);
    REQUIRE_EQ(kept.edits.size(), 5u);
    REQUIRE(std::get<Pull>(kept.edits[3].command).targets.empty());
    REQUIRE_EQ(timeline.frame().lanes[0].recording.values(0).back(), 0.3);
}

TEST_CASE("an edit before the first step changes the setup") {
    Timeline timeline({setupOf("rotor", "rk4")});
    timeline.edit(SetStates{{{1, 0.5}}});
    REQUIRE(timeline.experiment().edits.empty());
    REQUIRE_EQ(valueOf(timeline.experiment().setup, "x2"), 0.5);
    REQUIRE_EQ(timeline.frame().lanes[0].ledger.work, 0.0);
}

TEST_CASE("a recording is bounded and keeps its extremes") {
    const ModelPtr model = readModel({"test.toml", "[states]\nx = 0\n[equations]\nx = \"0\""});
    Recording recording(*model, 3);
    for (int n = 0; n <= 1'000'000; ++n)
        recording.append(std::array{1.0 * n, n == 1234 ? 7 : n == 500'001 ? -9 : std::sin(n), 0.0, 0.0});
    REQUIRE(recording.rowCount() < 17'000);
    const std::vector<double> times = recording.values(0);
    REQUIRE((std::ranges::is_sorted(times) && times.front() == 0 && times.back() == 1e6));
    REQUIRE_EQ(std::ranges::max(recording.values(1)), 7.0);
    REQUIRE_EQ(std::ranges::min(recording.values(1)), -9.0);
}

TEST_CASE("a saved experiment replays to the same bits") {
    Experiment experiment = busyExperiment("rk4,dopri5:rtol=1e-5,newmark:gamma=0.6:dt=0.007");
    experiment.edits.push_back({180, SetLanes{parseLanes("verlet,heun", {}, {})}});
    experiment.charts = {"phase:x2:v2"};
    const std::string text = experimentText(experiment);
    const Experiment read = parseExperiment(text, "a.oscilla");
    REQUIRE_EQ(experimentText(read), text);
    REQUIRE(RunTable(read).rows == RunTable(experiment).rows);
}

TEST_CASE("awkward model text survives saving") {
    const std::string text = "# ''' \"\"\" \\ [x]\r\n[states]\r\nθ = 1\r\n[equations]\r\nθ = '−θ'";
    for (const std::string& source : {text, std::string("[states]\nθ = 1\n[equations]\nθ = \"−θ\"\n")}) {
        const Experiment read = parseExperiment(experimentText({setupOf(source, "rk4")}), "a.oscilla");
        REQUIRE_EQ(read.setup.model->source.text, source);
    }
}

TEST_CASE("a structural parameter is saved") {
    Setup setup = setupOf("chain", "verlet");
    setValue(setup, "N", 3);
    REQUIRE_EQ(parseExperiment(experimentText({setup}), "a.oscilla").setup.model->states.size(), 6u);
}

TEST_CASE("a damaged experiment is refused") {
    const std::string text = experimentText(busyExperiment("rk4"));
    const auto complaint = [](const std::string& damaged) {
        return messageOf([&] { parseExperiment(damaged, "a.oscilla"); });
    };
    for (std::size_t length = 0; length < text.size() - 2; length += 37)
        VERIFY_CONTAINS(complaint(text.substr(0, length)), "a.oscilla");
    VERIFY_CONTAINS(complaint(replaced(text, "format = 1", "format = 2")), "a.oscilla:2:10");
    VERIFY_CONTAINS(complaint(replaced(text, "tick = 60", "tick = 6")), "at least 40");
    VERIFY_CONTAINS(complaint(replaced(text, "k1 = 7.25", "m1 = -1")), "m1 must be above 0");
}

TEST_CASE("the player keeps requests in order while it runs") {
    Player player(Timeline({setupOf("rotor", "rk4,verlet")}), [] {});
    player.runTicks(5);
    const Player::Bookmark start = player.bookmark();
    player.setSpeed(100);
    player.setForecasting(true);
    for (int n = 1; n <= 50; ++n) {
        player.edit(SetValue{"k1", 1.0 * n});
        player.runTicks(n % 3);
        REQUIRE(player.takeReport().frame->lanes.size() == 2);
    }
    player.setSpeed(0);
    const Experiment experiment = player.experiment();
    REQUIRE_EQ(experiment.edits.size(), 50u);
    REQUIRE(player.takeReport().frame->lanes[1].state == replayToFrame(experiment).lanes[1].state);

    player.goBackTo(start);
    player.runTicks(0);
    player.catchUp();
    const FramePtr frame = player.takeReport().frame;
    REQUIRE_EQ(frame->tick, 5);
    REQUIRE_EQ(frame->future.at(0).time, 20.05);
}

TEST_CASE("a tick that would take hours holds up no request") {
    Setup setup = setupOf("rotor", "rk4:dt=1e-9");
    setup.dt = 1000;
    Player player(Timeline({setup}), [] {});
    player.step();
    player.catchUp();
    REQUIRE_EQ(player.takeReport().frame->tick, 0);
    player.edit(SetLanes{parseLanes("rk4", {}, {})});
    player.edit(SetStep{0.01});
    player.runTicks(10);
    const Experiment experiment = player.experiment();
    const FramePtr frame = player.takeReport().frame;
    REQUIRE_EQ(frame->time, 0.1);
    REQUIRE(frame->lanes[0].state == replayToFrame(experiment).lanes[0].state);
}

TEST_CASE("a slider before the first step compiles nothing") {
    for (const char* method : {"verlet", "rk4"}) {
        Setup setup = setupOf("rotor", method);
        setup.linearisation = {std::vector(setup.initial.size(), 0.1), std::vector(setup.inputs.size(), 0.0)};
        Timeline moved({setup});
        Timeline(moved).advance(1, HUGE_VAL); // A step is compiled when it is first taken.
        const std::size_t compiled = MachineCode::compileCount;
        for (const SetValue& set : {SetValue{"k1", 3}, SetValue{"x1", 0.25}}) {
            moved.edit(set);
            applyTo(setup, set);
        }
        moved.advance(20, HUGE_VAL);
        REQUIRE_EQ(MachineCode::compileCount, compiled);

        Timeline fresh({setup});
        REQUIRE(MachineCode::compileCount > compiled);
        fresh.advance(20, HUGE_VAL);
        for (const std::size_t lane : {0, 1})
            REQUIRE(moved.frame().lanes.at(lane).state == fresh.frame().lanes.at(lane).state);
    }
}

TEST_CASE("a new job stops the one before") {
    std::binary_semaphore started(0), finished(0);
    bool firstWasStopped = false;
    JobThread thread;
    thread.start([&](const std::stop_token& stop) {
        started.release();
        while (!stop.stop_requested())
            std::this_thread::yield();
        firstWasStopped = true;
    });
    started.acquire();
    thread.start([&](const std::stop_token&) { finished.release(); });
    finished.acquire();
    REQUIRE(firstWasStopped);
}
