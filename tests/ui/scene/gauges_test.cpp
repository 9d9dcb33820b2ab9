#include "tests/support/suite.h"
#include "tests/ui/scene/scene_rig.h"
#include "ui/scene/live_scene.h"

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

/// The full scale of each gauge in a window that has shown only the frames at these times.
std::vector<double> gaugeRanges(const std::string& text, const std::vector<double>& times) {
    Experiment experiment = typedExperiment(text);
    experiment.end = times.back();
    std::optional<LiveScene> scene;
    replayFrames(experiment, times, {}, [&](const Frame& frame) {
        const auto shared = std::make_shared<const Frame>(frame);
        if (!scene)
            scene.emplace(shared);
        scene->show(shared, {}, sceneArea, LiveScene::Motion::Glide);
    });
    return scene->placed().view.ranges;
}

std::string oscillatorWith(const std::string& start, const std::string& rate) {
    return "[parameters]\na = 0.1\nb = 0.2\nc = 0.3\n[states]\nx = " + start +
           "\nv = 0\n[equations]\nx = \"v\"\nv = \"" + rate + "\"\n";
}

} // namespace

class GaugesTest : public QObject {
    Q_OBJECT
private slots:
    void holdAPeakThatFellBetweenTwoFrames() {
        // The integral of this pulse pair rises to 4 and is back at 0 by t = 1.2.
        QCOMPARE(gaugeRanges("[states]\nx = 0\n[equations]\nx = \"40*pulse(1, 0.1) - 40*pulse(1.1, 0.1)\"",
                             {0.5, 2}),
                 std::vector{5.0});
    }

    void doNotMagnifyTheRoundingOfABodyAtRest() {
        // 0.1 + 0.2 - 0.3 is 6e-17, and that is all that moves it.
        const std::string text = oscillatorWith("1", "a + b - c*x");
        QVERIFY(frameAfter(typedExperiment(text), 4).lanes[0].state[1] != 0);
        QCOMPARE(gaugeRanges(text, {0, 1, 4}), (std::vector{1.0, 1.0}));
        QCOMPARE(gaugeRanges(oscillatorWith("0", "a + b - c - x"), {0, 1, 4}), (std::vector{1.0, 1.0}));
    }

    void goBackToTheRunsScaleOnceItHasDiedAway() {
        std::vector<double> times(400);
        std::ranges::generate(times, [time = -0.25]() mutable { return time += 0.25; });
        QCOMPARE(gaugeRanges(oscillatorWith("0.4", "-4*x - 2*v"), times), (std::vector{0.5, 0.5}));
    }

    void showAModelThatLivesAtNanometresOrLess() {
        QCOMPARE(gaugeRanges(oscillatorWith("1.5e-9", "-9*x"), {0, 4}), (std::vector{2e-9, 5e-9}));
        QCOMPARE(gaugeRanges(oscillatorWith("1.5e-9", "a + b - c - 9*x"), {0, 4}), (std::vector{2e-9, 5e-9}));
        COMPARE_NEAR(gaugeRanges(oscillatorWith("1.5e-19", "-9*x"), {0, 4})[0], 2e-19, 1e-30);
    }

    void traceSpansTheModelsOwnTime() {
        const Experiment quick =
            typedExperiment(oscillatorWith("1", "-1e6*x") + "[simulation]\ndt = 1e-5\nuntil = 0.02");
        VERIFY_CONTAINS(svgOfScene(frameAfter(quick, 0.01)), "0.005 s ago");
    }
};

OSCILLA_SUITE(GaugesTest)
#include "gauges_test.moc"
