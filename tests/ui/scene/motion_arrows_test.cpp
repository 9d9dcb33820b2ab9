#include "core/model/bundled.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/scene/scene_rig.h"
#include "ui/figure/panel_list.h"
#include "ui/scene/motion_arrows.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

ArrowChoice arrowsNamed(const std::vector<std::string>& words) {
    return ArrowChoice::parse(words);
}

struct ArrowReading {
    QPointF value;
    QString measure; ///< Its words and its unit.
};

/// One arrow, such as "force=m1", with the states at these values.
ArrowReading arrowOf(const Experiment& experiment, const std::string& word, const std::vector<double>& state,
                     double time = 0) {
    MotionArrows arrows(experiment.setup, arrowsNamed({word}));
    const ArrowMeasure& measure = arrows.arrows().at(0).measure;
    return {
        arrows
            .valuesIn(
                {.time = time, .state = state, .inputs = std::vector<double>(experiment.setup.inputs.size())})
            .at(0),
        QString::fromStdString(measure.words + " " + measure.unit).trimmed()};
}

ArrowReading arrowOf(const char* id, const std::string& word, const std::vector<double>& state,
                     double time = 0) {
    return arrowOf(defaultExperiment(loadModel(id)), word, state, time);
}

std::string typedOscillator(const std::string& rest) {
    return "[parameters]\nm = 3\nk = 12\n[states]\nx = { value = 0, unit = \"m\" }\nv = 0\n"
           "[equations]\nx = \"v\"\nv = \"-k*x/m\"\n" +
           rest;
}

} // namespace

class MotionArrowsTest : public QObject {
    Q_OBJECT
private slots:
    void netForceSumsSpringsDashpotsAndSignals() {
        // Block 2, of 2 kg: its spring is 1 m too long and grows at 3 m/s, and F2 = 1 - 3 sin(3 pi t) pushes
        // left.
        const ArrowReading force = arrowOf("driven-blocks", "force=m2", {7, 16, 1, 4}, 0.5);
        COMPARE_NEAR(force.value.x(), -60 * 1 - 4 * 3 - 4, 1e-12);
        QCOMPARE(force.measure, "Net force N");
        QCOMPARE(arrowOf("driven-blocks", "velocity=m2", {7, 16, 1, 4}).value, QPointF(4, 0));
    }

    void netForceOnABobHoldsThePullOfItsRod() {
        Experiment experiment = defaultExperiment(loadModel("pendulum"));
        for (const auto& [name, value] : {std::pair("m", 2.0), {"l", 1.5}, {"b", 0.0}, {"g", 9.81}})
            setValue(experiment.setup, name, value);
        const double theta = 0.7;
        const double tension = 2 * (9.81 * std::cos(theta) + 1.5 * 3 * 3);
        const ArrowReading force = arrowOf(experiment, "force=m", {theta, 3});
        COMPARE_NEAR(force.value.x(), -tension * std::sin(theta), 1e-12);
        COMPARE_NEAR(force.value.y(), tension * std::cos(theta) - 2 * 9.81, 1e-12);
        QCOMPARE(force.measure, "Net force N");
        QCOMPARE(arrowOf(experiment, "velocity=m", {theta, 3}).measure, "Velocity m/s");
    }

    void aTypedModelsEnergyTellsTheMass() {
        const std::string energy = "[energy]\nkinetic = \"m*v^2/2\"\n";
        const auto forceIn = [](const std::string& rest) {
            return arrowOf(typedExperiment(typedOscillator(rest)), "force", {0.5, 0});
        };
        QCOMPARE(forceIn(energy).value, QPointF(0, -6)); // On its gauge.
        QCOMPARE(forceIn(energy + "[scene]\nb = { shape = \"block\", at = \"x\" }").value, QPointF(-6, 0));
        // A picture that magnifies the motion does not magnify the force.
        QCOMPARE(forceIn(energy + "[scene]\nb = { shape = \"block\", at = \"50*x\", mass = \"m\" }").value,
                 QPointF(-6, 0));
        const ArrowReading massless = forceIn("[scene]\nb = { shape = \"block\", at = \"x\" }");
        QCOMPARE(massless.value, QPointF(-2, 0));
        QCOMPARE(massless.measure, "Acceleration m/s^2");
    }

    void aBallInADiagramShowsItsCoordinatesMotion() {
        COMPARE_NEAR(lengthOf(arrowOf("duffing", "velocity=ball", {1.4, 0.8}).value), 0.8, 1e-12);
    }

    void whatTurnsShowsItsAngularVelocity() {
        const ArrowReading pole = arrowOf("cart-pole", "velocity=pole", {0, 0.3, 5, 2});
        COMPARE_NEAR(pole.value.x(), 2, 1e-12);
        QCOMPARE(pole.measure, "Angular velocity rad/s");
        // The rotor is of first order: it has a speed, and no inertia for a force to act on.
        QVERIFY(
            MotionArrows(defaultSetup(loadModel("rotor")), arrowsNamed({"force=rotor"})).arrows().empty());
    }

    void everyBundledModelHasArrowsAndAKey() {
        for (const BundledModel& bundled : bundledModels()) {
            const Frame frame = frameAfter(defaultExperiment(loadModel(std::string(bundled.id))), 0.2);
            QVERIFY2(!svgOfScene(frame).contains("elocity"), bundled.id.data());
            QVERIFY2(svgOfScene(frame, {arrowsNamed({"velocity"})}).contains("elocity "), bundled.id.data());
        }
    }

    void scaleIsSteadyAndIgnoresRounding() {
        const std::array<std::size_t, 1> lanes{0};
        const Experiment swinging = presetExperiment(loadModel("three-springs"), "slow-mode");
        MotionArrows arrows(swinging.setup, arrowsNamed({"velocity"}));
        for (const double time : {1.0, 1.3, 2.0, 7.7}) // The speed peaks at 2 √10 m/s.
            QCOMPARE(arrows.scalesFor(frameAfter(swinging, time), lanes, 30), std::vector{10.0});

        const Experiment resting = typedExperiment("[parameters]\na = 0.1\nb = 0.2\nc = 0.3\n[states]\nx = "
                                                   "1\nv = 0\n[equations]\nx = \"v\"\nv = \"a + b - c*x\"");
        const Frame frame = frameAfter(resting, 3);
        MotionArrows noise(resting.setup, arrowsNamed({"velocity", "force"}));
        QVERIFY(!noise.valuesIn(frame.lanes[0]).empty() && frame.lanes[0].state[1] != 0);
        QCOMPARE(noise.scalesFor(frame, lanes, 30), (std::vector{1.0, 1.0}));
    }

    void aBodysMenuSwitchesItsOwnArrow() {
        SceneRig rig("three-springs");
        const auto choose = [&](QPoint at, const char* name) {
            QContextMenuEvent event(QContextMenuEvent::Mouse, at, rig.view.mapToGlobal(at));
            QApplication::sendEvent(&rig.view, &event);
            auto& menu = find<QMenu>(rig.view, "scene-menu");
            QTest::mouseClick(&menu, Qt::LeftButton, {},
                              menu.actionGeometry(&find<QAction>(menu, name)).center());
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        };
        // The unbroken length of red that runs right from the middle of the first block's lower edge.
        const auto forceLength = [&] {
            const QImage image = rig.view.grab().toImage();
            const QPoint foot = rig.handle("d1") + QPoint(0, static_cast<int>(0.36 * 1.15 * rig.scale()));
            int length = 0;
            while (image.pixelColor(foot + QPoint(length, 0)) == currentTheme().color(Ink::Role::Danger))
                ++length;
            return length;
        };
        QCOMPARE(forceLength(), 0);
        choose(rig.handle("d1"), "body-force");
        QCOMPARE(rig.document.arrows().words(), std::vector<std::string>{"force=m1"});
        // 90 N to the right, on a scale of 100 N to 2.2 blocks of 1.15 m.
        COMPARE_NEAR(forceLength(), 0.9 * 2.2 * 1.15 * rig.scale(), 6);

        choose({400, 5}, "velocity-arrows");
        choose(rig.handle("d1"), "body-velocity");
        QCOMPARE(rig.document.arrows().words(), (std::vector<std::string>{"velocity=m2", "force=m1"}));
    }

    void aPanelsNameChoosesArrows() {
        const auto frame =
            std::make_shared<const Frame>(frameAfter(defaultExperiment(loadModel("rotor")), 0.5));
        const auto figureOf = [&](const std::string& name) {
            PanelList list({name});
            list.make(frame->setup, frame);
            return QString(svgOf(pictureOf({list.panels()})));
        };
        VERIFY_CONTAINS(figureOf("scene:force=m2"), "Net force ");
        VERIFY_CONTAINS(messageOf([&] { figureOf("scene:force=m3"); }), "no moving body 'm3'");
        VERIFY_CONTAINS(messageOf([&] { figureOf("scene:speed"); }), "no arrows called 'speed'");
    }
};

OSCILLA_SUITE(MotionArrowsTest)
#include "motion_arrows_test.moc"
