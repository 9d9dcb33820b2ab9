#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/suite.h"
#include "tests/ui/scene/scene_rig.h"
#include "ui/scene/camera.h"
#include "ui/scene/scene_painter.h"

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

QRect inkedBox(const Frame& frame) {
    return boxOfPixels(imageOf(sheetWith(frame)), [](QRgb pixel) { return pixel != 0xffffffff; });
}

QRect boxOfColour(const Frame& frame, const QColor& color) {
    return test::boxOfColour(imageOf(sheetWith(frame)), color);
}

} // namespace

class ScenePainterTest : public QObject {
    Q_OBJECT
private slots:
    void everySceneFillsItsAreaAndStaysInside() {
        for (const BundledModel& bundled : bundledModels()) {
            const QRect ink = inkedBox(frameAfter(defaultExperiment(loadModel(std::string(bundled.id))), 2));
            QVERIFY2(sceneArea.adjusted(-2, -2, 2, 2).contains(ink), bundled.id.data());
            QVERIFY2(ink.width() > 0.8 * sceneArea.width() || ink.height() > 0.7 * sceneArea.height(),
                     bundled.id.data());
        }
    }

    void survivesStatesThatAreHugeOrNoNumbers() {
        for (const BundledModel& bundled : bundledModels()) {
            Frame frame = frameAfter(defaultExperiment(loadModel(std::string(bundled.id))), 0.1);
            frame.lanes.push_back(frame.lanes[0]);
            for (const double wild :
                 {1e6, -1e140, 1e308, std::numeric_limits<double>::infinity(), std::nan("")})
                for (std::size_t lane = 0; lane < 2; ++lane) {
                    Frame broken = frame;
                    broken.lanes[lane].state[0] = wild;
                    std::ranges::fill(broken.lanes[lane].inputs, wild);
                    const QByteArray svg = svgOf(sheetWith(broken));
                    QVERIFY2(!svg.contains("nan") && !svg.contains("inf") && !svg.contains("e+"),
                             bundled.id.data());
                }
        }
    }

    void blockGrowsWithItsMass() {
        const QColor fill = Theme::standard().tint(Ink::body(0), 0.24);
        Experiment experiment = defaultExperiment(loadModel("three-springs"));
        const auto widthOfBlock = [&] {
            Frame frame = frameAfter(experiment, 0.01);
            return boxOfColour(frame, fill).width();
        };
        const int before = widthOfBlock();
        setValue(experiment.setup, "m1", 1.3 * 1.3 * 1.3);
        COMPARE_NEAR(widthOfBlock(), 1.3 * before, 3);
    }

    void springIsRedInTensionAndBlueInCompression() {
        const Theme theme = Theme::standard();
        Frame frame = frameAfter(defaultExperiment(loadModel("mass-spring-damper")), 0.01);
        frame.setup.parameters[2] = 100;
        for (const double x : {0.5, -0.5}) {
            frame.lanes[0].state[0] = x;
            QCOMPARE(boxOfColour(frame, theme.color(Ink::Role::Danger)).width() > 60, x > 0);
            QCOMPARE(boxOfColour(frame, theme.color(Ink::Role::Accent)).width() > 60, x < 0);
        }
    }

    void namesGhostsAndStoppedLanesInVectors() {
        Experiment experiment = defaultExperiment(loadModel("three-springs"));
        experiment.setup.lanes = parseLanes("euler,implicit-midpoint", {}, {});
        experiment.setup.dt = 1;
        const Frame frame = frameAfter(experiment, 400);
        const QString svg = svgOf(sheetWith(frame));
        VERIFY_CONTAINS(svg, "Implicit midpoint");
        VERIFY_CONTAINS(svg, "Euler, stopped at t = ");
        QVERIFY(!svg.contains("<image"));
        // The lane that blew up does not shrink the picture of the one that goes on.
        QVERIFY(boxOfColour(frame, Theme::standard().tint(Ink::body(1), 0.24)).width() > 35);
    }

    void aRunawayGivesWayAndLeavesNoStreaks() {
        Experiment experiment = defaultExperiment(loadModel("three-springs"));
        experiment.setup.lanes = parseLanes("euler,implicit-midpoint", {}, {});
        QCOMPARE(solidLaneOf(frameAfter(experiment, 0.5)), 0U);
        const Frame frame = frameAfter(experiment, 15);
        QCOMPARE(solidLaneOf(frame), 1U);
        VERIFY_CONTAINS(QString(svgOf(sheetWith(frame))), "Euler, ran away");
        QVERIFY(boxOfColour(frame, Theme::standard().tint(Ink::body(1), 0.24)).width() > 35);
        const QRect belowRightWall(sceneArea.right() - 30, sceneArea.bottom() - 60, 30, 60);
        QVERIFY(boxOfPixels(imageOf(sheetWith(frame)).copy(belowRightWall), [](QRgb pixel) {
                    return pixel != 0xffffffff;
                }).isNull());
    }

    void cameraGlidesOutAndLaterBackIn() {
        Experiment experiment = defaultExperiment(loadModel("mass-spring-damper"));
        setSignal(experiment.setup, "u", parseSignal("8*pulse(1, 3)", {}));
        experiment.setup.until = 70;
        SceneEvaluator evaluator(experiment.setup.model);
        evaluator.setParameters(experiment.setup.parameters);
        std::vector<double> times(70 * 30);
        std::ranges::generate(times, [time = 0.0]() mutable { return time += 1.0 / 30; });
        Camera camera;
        std::vector<double> spans;
        replayFrames(experiment, times, {}, [&](const Frame& frame) {
            const Extent& shown = camera.track(evaluator, frame, {0}, true);
            QVERIFY(shown.x.high > frame.lanes[0].state[0]);
            spans.push_back(shown.x.span());
        });

        int reversals = 0;
        double heading = 0;
        for (std::size_t i = 1; i < spans.size(); ++i) {
            const double change = spans[i] - spans[i - 1];
            QVERIFY(std::abs(change) < 0.08 * spans[i]);
            reversals += change * heading < 0;
            heading = change != 0 ? change : heading;
        }
        QCOMPARE(reversals, 1);
        QVERIFY(spans.back() < 0.6 * std::ranges::max(spans));
    }
};

OSCILLA_SUITE(ScenePainterTest)
#include "scene_painter_test.moc"
