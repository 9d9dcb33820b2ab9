#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/model/network/network.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/scene/scene_rig.h"
#include "ui/scene/drag_hint.h"

#include <QSettings>

#include <numbers>

using namespace oscilla;
using namespace oscilla::ui;
using oscilla::test::SceneRig;

class SceneViewTest : public QObject {
    Q_OBJECT
private slots:
    void pausedDragSetsThePositionAsOneEdit() {
        SceneRig rig("rotor");
        const double scale = rig.scale();
        const QPoint from = rig.handle("x2") + QPoint(7, 5);
        test::drag(rig.view, from, from + QPoint(-40, 25));
        COMPARE_NEAR(rig.state("x2"), -40 / scale, 1e-6);
        QCOMPARE(rig.state("x1"), 1);
        rig.document.undo();
        QCOMPARE(rig.state("x2"), 0);
    }

    void rotorWindsUpPastAFullTurn() {
        SceneRig rig("rotor");
        const QPointF hub = rig.view.pixelOf({2.3, 2.15});
        const auto onRim = [&](double angle) {
            return (hub + 0.7 * rig.scale() * QPointF(std::sin(angle), std::cos(angle))).toPoint();
        };
        QTest::mousePress(&rig.view, Qt::LeftButton, {}, onRim(0));
        for (int step = 1; step <= 15; ++step)
            QTest::mouseMove(&rig.view, onRim(0.5 * step));
        QTest::mouseRelease(&rig.view, Qt::LeftButton, {}, onRim(7.5));
        COMPARE_NEAR(rig.state("theta"), 7.5, 0.05);
        QCOMPARE(rig.state("x2"), 0);
    }

    void armReachesForTheMouse() {
        SceneRig rig("two-link-arm");
        const QPoint from =
            rig.view.pixelOf({std::sin(1) + std::sin(1.5), -std::cos(1) - std::cos(1.5)}).toPoint();
        const QPoint to = rig.view.pixelOf({-0.7, -1.1}).toPoint();
        test::drag(rig.view, from, to);
        const double q1 = rig.state("q1");
        const double q2 = rig.state("q2");
        COMPARE_NEAR(std::sin(q1) + std::sin(q1 + q2), -0.7, 0.02);
        COMPARE_NEAR(-std::cos(q1) - std::cos(q1 + q2), -1.1, 0.02);
        QVERIFY(q2 > 0); // The elbow has not flipped.
    }

    void pendulumPointsAtAMouseOutOfReach() {
        SceneRig rig("pendulum");
        test::drag(rig.view, rig.handle("theta"), rig.view.pixelOf({-1.5, -0.75}).toPoint());
        COMPARE_NEAR(rig.state("theta"), -std::atan(2), 0.01);
    }

    void everyDegreeOfFreedomOfTheGalleryDrags() {
        for (const BundledModel& bundled : bundledModels()) {
            const ModelPtr model = loadModel(std::string(bundled.id));
            for (const std::size_t index : model->configuration) {
                const std::string& name = model->states[index].name;
                const std::string where = model->name + ": " + name;
                SceneRig rig(defaultExperiment(model));
                QVERIFY2(rig.view.handleOf(name), where.c_str());
                const double before = rig.state(name);
                test::drag(rig.view, rig.handle(name), rig.handle(name) + QPoint(-14, 9));
                QVERIFY2(std::abs(rig.state(name) - before) > 1e-3, where.c_str());
            }
        }
    }

    void gaugesAndWavesDrag() {
        SceneRig gauges(
            defaultExperiment(readModel({"decay", "[states]\nx = 1e-6\n[equations]\nx = \"-x\""})));
        test::drag(gauges.view, gauges.handle("x"), {gauges.handle("x").x(), 150});
        COMPARE_NEAR(gauges.state("x"), 0, 2e-8);

        SceneRig wave(defaultExperiment(readModel(loadModel("chain")->source, {{"N", 60}})));
        test::drag(wave.view, wave.handle("x50"), wave.handle("x50") - QPoint(0, 40));
        QVERIFY(wave.state("x50") > 0.1);
        COMPARE_NEAR(wave.state("x51"), 0, 1e-9);
    }

    void runningDragPullsThenLetsGo() {
        Experiment experiment = defaultExperiment(loadModel("three-springs"));
        experiment.setup.lanes = parseLanes("implicit-midpoint", {}, {});
        experiment.setup.dt = 0.005;
        SceneRig rig(experiment);
        const QPoint target = rig.view.pixelOf({12, 0}).toPoint();
        const QPoint from = rig.handle("d2");
        rig.document.setSpeed(0.1);
        rig.document.setPlaying(true);
        test::pressAndMove(rig.view, from, target);
        rig.document.advance(600);
        COMPARE_NEAR(rig.state("d2"), 1.8, 0.05);

        QTest::mouseRelease(&rig.view, Qt::LeftButton, {}, target);
        rig.document.advance(100);
        QVERIFY(rig.state("d2") < 1.5);
        COMPARE_NEAR(rig.document.frame()->lanes[0].ledger.error, 0, 1e-12);
    }

    void anotherModelEndsTheDrag() {
        SceneRig rig("rotor");
        test::pressAndMove(rig.view, rig.handle("theta"), rig.handle("theta") + QPoint(20, 0));
        rig.document.open(defaultExperiment(loadModel("pendulum")));
        QTest::mouseMove(&rig.view, {300, 100});
        QTest::mouseRelease(&rig.view, Qt::LeftButton, {}, {300, 100});
        QCOMPARE(rig.state("theta"), 1);
    }

    void keysChooseAndMoveABody() {
        SceneRig rig("rotor");
        const double scale = rig.scale();
        QTest::keyClick(&rig.view, Qt::Key_Left);
        COMPARE_NEAR(rig.state("x1"), 1 - 6 / scale, 1e-6);
        QTest::keyClick(&rig.view, Qt::Key_Return);
        QTest::keyClick(&rig.view, Qt::Key_Right, Qt::ShiftModifier);
        COMPARE_NEAR(rig.state("x2"), 1 / scale, 1e-6);
        QTest::keyClick(&rig.view, Qt::Key_Return);
        for (int press = 0; press < 20; ++press) {
            QTest::keyClick(&rig.view, Qt::Key_Right);
            rig.document.advance();
        }
        QVERIFY(rig.state("theta") > 0.75 * std::numbers::pi);
    }

    void cursorOffersAHandOverBodies() {
        SceneRig rig("rotor");
        QTest::mouseClick(&rig.view, Qt::LeftButton, {}, rig.handle("x1"));
        QCOMPARE(rig.view.cursor().shape(), Qt::OpenHandCursor);
        QVERIFY(rig.document.undoText().isEmpty());
        QTest::mouseClick(&rig.view, Qt::LeftButton, {}, {5, 5});
        QCOMPARE(rig.view.cursor().shape(), Qt::ArrowCursor);
    }

    void hintsOnceThatBodiesCanBeDragged() {
        QSettings().clear();
        for (const bool isFirstLaunch : {true, false}) {
            SceneRig rig("rotor");
            rig.view.hide();
            const auto* hint = new DragHint(rig.view);
            rig.view.show();
            QCOMPARE(hint->isVisible(), isFirstLaunch);
            test::drag(rig.view, rig.handle("x1"), rig.handle("x1") + QPoint(9, 0));
            QVERIFY(!hint->isVisible());
        }
    }

    void findsANetworksParts() {
        SceneRig rig("chain");
        const Network& network = *rig.document.model().network;
        QVERIFY(rig.view.networkPartAt(rig.handle("x3")) == (NetworkPart{NetworkPart::Kind::Node, 2}));
        for (std::size_t link = 0; link < network.links.size(); ++link) {
            const NetworkPart part{NetworkPart::Kind::Link, link};
            QVERIFY(rig.view.networkPartAt(rig.view.boundsOf(part).value().center()) == part);
        }
        QVERIFY(!rig.view.networkPartAt({400, 290}));
    }

    void viewHoldsStillOnceTheMotionIsInIt() {
        SceneRig rig("pendulum");
        const QPointF pivot = rig.view.pixelOf({});
        const double scale = rig.scale();
        for (int frame = 0; frame < 100; ++frame) {
            rig.document.advance(5);
            QCOMPARE(rig.view.pixelOf({}), pivot);
            QCOMPARE(rig.scale(), scale);
        }
    }

    void viewKeepsATravellerInSight() {
        Experiment falling = defaultExperiment(loadModel("quadrotor"));
        setSignal(falling.setup, "T", parseSignal("0", {}));
        for (const auto& [experiment, state] :
             {std::pair(falling, "pz"),
              std::pair(presetExperiment(loadModel("double-integrator"), "drifting"), "p")}) {
            SceneRig rig(experiment);
            const double scale = rig.scale();
            for (int frame = 0; frame < 60; ++frame) {
                rig.document.advance(50);
                QVERIFY(rig.view.rect().contains(rig.handle(state)));
                QVERIFY(rig.scale() > scale / 2);
            }
        }
    }
};

OSCILLA_SUITE(SceneViewTest)
#include "scene_view_test.moc"
