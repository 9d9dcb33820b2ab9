#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/scene/scene_rig.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/window/run_menu.h"

#include <QSignalSpy>

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

class ContactSignsTest : public QObject {
    Q_OBJECT
private slots:
    void aDragStopsAtTheFloor() {
        SceneRig rig("bouncing-ball");
        QSignalSpy problems(&rig.document, &Document::problem);
        drag(rig.view, rig.handle("y"), {rig.handle("y").x(), 299});
        QCOMPARE(rig.state("y"), 0.0);
        QCOMPARE(problems.size(), 0);
    }

    void theSceneTellsStickFromSlipAndCountsImpacts() {
        // The spring outdoes static friction at t = 2.5.
        const Experiment belt = defaultExperiment(loadModel("stick-slip"));
        VERIFY_CONTAINS(svgOfScene(frameAfter(belt, 2.4)), "sticks");
        VERIFY_CONTAINS(svgOfScene(frameAfter(belt, 2.6)), "slips");
        VERIFY_CONTAINS(
            svgOfScene(frameAfter(presetExperiment(loadModel("pi-billiard"), "three-digits"), 30)),
            "314 impacts");
    }

    void aBeltGivesWhatFrictionDoesNotTake() {
        // In one slip the block goes 0.5 m back against 1 N, and the belt goes on for π - atan 2.5 seconds.
        const Frame frame = frameAfter(defaultExperiment(loadModel("stick-slip")), 5);
        const Recording& recording = frame.lanes[0].recording;
        COMPARE_NEAR(recording.values(*recording.find("dissipated")).back(),
                     0.5 + 0.2 * (std::acos(-1) - std::atan(2.5)), 1e-4);
    }

    void skipsToTheNextEventWhoseCornerTheChartKeeps() {
        SceneRig rig("bouncing-ball");
        RunMenu menu(rig.document);
        find<QAction>(menu, "skipToEvent").trigger();
        rig.document.advance();
        const double impact = std::sqrt(2 / 9.81);
        const Frame& frame = *rig.document.frame();
        COMPARE_NEAR(frame.time, 0.455, 1e-12);
        const Chart chart = chartKindNamed("positions").make({frame.setup, &frame}).front();
        const Series& height = chart.series.front();
        const auto lowest = std::ranges::min_element(height.y) - height.y.begin();
        COMPARE_NEAR(height.y[lowest], 0, 1e-14);
        COMPARE_NEAR(height.x[lowest], impact, 1e-14);
        QCOMPARE(chart.series.back().name.plain(), "impacts");
        COMPARE_NEAR(chart.series.back().x.at(0), impact, 1e-14);
    }
};

OSCILLA_SUITE(ContactSignsTest)
#include "contact_signs_test.moc"
