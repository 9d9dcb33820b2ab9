#include "core/model/bundled.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/scene/scene_rig.h"

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

bool saysNoContacts(const Experiment& experiment, double time) {
    return svgOfScene(frameAfter(experiment, time)).contains("the model has no contacts");
}

/// The point x moves from -3 at this speed, past a shape at the origin.
Experiment passing(double speed, const std::string& mover, const std::string& other) {
    return typedExperiment("[states]\nx = -3\n[equations]\nx = \"" + std::to_string(speed) +
                           "\"\n[scene]\nview = { size = 1 }\na = { " + mover + " }\nb = { " + other + " }");
}

} // namespace

class NeighboursTest : public QObject {
    Q_OBJECT
private slots:
    // The blocks of three-springs are 1.15 m wide and rest at 4.8 and 10.2 m, between walls at 0 and 15 m.
    void pausedDragStopsAtTheNeighbourAndTheWall() {
        SceneRig rig("three-springs");
        drag(rig.view, rig.handle("d1"), {790, rig.handle("d1").y()});
        COMPARE_NEAR(4.8 + rig.state("d1"), 10.2 - 1.15, 1e-9);
        QVERIFY(!svgOfScene(*rig.document.frame()).contains("no contacts"));
        drag(rig.view, rig.handle("d1") - QPoint(10, 0), {1, rig.handle("d1").y()});
        COMPARE_NEAR(4.8 + rig.state("d1"), 1.15 / 2, 1e-9);
        QTest::keyClick(&rig.view, Qt::Key_Left);
        COMPARE_NEAR(4.8 + rig.state("d1"), 1.15 / 2, 1e-9);
    }

    void runningDragStopsAtTheWall() {
        Experiment experiment = defaultExperiment(loadModel("three-springs"));
        experiment.setup.dt = 0.002;
        SceneRig rig(experiment);
        rig.document.setSpeed(0.1);
        rig.document.setPlaying(true);
        pressAndMove(rig.view, rig.handle("d2"), {799, rig.handle("d2").y()});
        rig.document.advance(500);
        COMPARE_NEAR(10.2 + rig.state("d2"), 15 - 1.15 / 2, 0.02);
    }

    void aBodyBeyondItsNeighbourCanBeBroughtBack() {
        Experiment experiment = defaultExperiment(loadModel("three-springs"));
        setValue(experiment.setup, "d1", 8);
        SceneRig rig(experiment);
        drag(rig.view, rig.handle("d1"), rig.view.pixelOf({4.8, 0}).toPoint());
        COMPARE_NEAR(rig.state("d1"), 0, 0.05);
    }

    void saysSoWhileTheMotionOverlapsBodies() {
        const std::string block = R"(shape = "block", at = "x")";
        const Experiment slow = passing(1, block, R"(shape = "block", at = 0)");
        QVERIFY(!saysNoContacts(slow, 1.9));
        QVERIFY(saysNoContacts(slow, 2.5));
        QVERIFY(saysNoContacts(slow, 6)); // It stays long enough to be read.
        QVERIFY(!saysNoContacts(slow, 12));
        QVERIFY(saysNoContacts(passing(1000, block, R"(shape = "wall", at = 0)"), 0.5)); // Between two rows.
        QVERIFY(saysNoContacts(passing(1, R"(shape = "bob", at = [0, "-x"])", R"(shape = "ground")"), 4));
    }

    void raisesNoFalseAlarm() {
        const std::string block = R"(shape = "block", at = "x")";
        QVERIFY(!saysNoContacts(passing(1, block, R"(shape = "block", at = [0, 2])"), 4));
        QVERIFY(!saysNoContacts(passing(1, block, R"(shape = "bob", at = "a")"), 4));
        QVERIFY(!saysNoContacts(passing(1, R"(shape = "bob", at = ["x", "x/9"])", R"(shape = "bob", at = 0)"),
                                4));
        for (const BundledModel& bundled : bundledModels()) {
            const Experiment experiment = defaultExperiment(loadModel(std::string(bundled.id)));
            for (const double share : {0.1, 0.25, 0.4})
                QVERIFY2(!saysNoContacts(experiment, share * experiment.setup.until), bundled.id.data());
        }
        // These two lanes drift apart, so that the blocks of one pass through those of the other.
        Experiment lanes = defaultExperiment(loadModel("three-springs"));
        lanes.setup.lanes = parseLanes("verlet,implicit-midpoint", {}, {});
        QVERIFY(!saysNoContacts(lanes, 60));
    }
};

OSCILLA_SUITE(NeighboursTest)
#include "neighbours_test.moc"
