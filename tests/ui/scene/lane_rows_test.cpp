#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/scene/scene_rig.h"

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

Experiment fiveMethodsOn(const char* id) {
    Experiment experiment = defaultExperiment(loadModel(id));
    experiment.setup.lanes = parseLanes("euler,implicit-euler,implicit-midpoint,verlet,rk4", {}, {});
    return experiment;
}

/// The pixels of this colour in one of the five rows, which lie above a line of footnotes.
QRect boxInRow(const QImage& sheet, int row, const QColor& color) {
    return boxOfColour(sheet.copy(0, sceneArea.top() + 4 + 43 * row, sheet.width(), 43), color);
}

} // namespace

class LaneRowsTest : public QObject {
    Q_OBJECT
private slots:
    void eachMethodHasARowWhoseBarShowsItsSwing() {
        const Frame frame = frameAfter(fiveMethodsOn("three-springs"), 15);
        const QImage sheet = imageOf(sheetWith(frame));
        const Theme theme = Theme::standard();
        const QColor block = theme.tint(Ink::body(0), 0.24);
        const QColor bar = theme.tint(Ink::body(0), 0.75);
        QVERIFY(boxInRow(sheet, 0, block).isNull());
        for (int row = 1; row < 5; ++row)
            QVERIFY(boxInRow(sheet, row, block).height() > 18);
        // Implicit Euler has damped the motion; the midpoint rule still swings through 6 m, or five blocks.
        const int blockWidth = boxInRow(sheet, 1, block).width();
        QVERIFY(boxInRow(sheet, 1, bar).width() < 1.5 * blockWidth);
        QVERIFY(boxInRow(sheet, 2, bar).width() > 4.5 * blockWidth);
        const QString svg = svgOfScene(frame);
        VERIFY_CONTAINS(svg, "Ran away, far out of the picture");
        QVERIFY(!svg.contains("no contacts"));
    }

    void anOverflowLeavesTheOtherRowsAsTheyWere() {
        const Experiment experiment = fiveMethodsOn("three-springs");
        const Frame late = frameAfter(experiment, 460);
        VERIFY_CONTAINS(svgOfScene(late), "Ran away, and stopped at t = ");
        const auto blockIn = [](const Frame& frame) {
            return boxInRow(imageOf(sheetWith(frame)), 2, Theme::standard().tint(Ink::body(1), 0.24));
        };
        COMPARE_NEAR(blockIn(late).width(), blockIn(frameAfter(experiment, 0.1)).width(), 1);
    }

    void aBodyCanBeDraggedInAnyRow() {
        SceneRig rig(fiveMethodsOn("three-springs"));
        const QPoint inLastRow(rig.handle("d2").x(), 245);
        const double scale = rig.scale();
        drag(rig.view, inLastRow, inLastRow + QPoint(30, 0));
        COMPARE_NEAR(rig.state("d2"), 30 / scale, 1e-6);
    }

    void theKeyLeavesToALegendWhatThatSays() {
        const Frame frame = frameAfter(fiveMethodsOn("pendulum"), 0.2);
        VERIFY_CONTAINS(svgOfScene(frame), "Verlet");
        const QString besideLegend = svgOfScene(frame, {.hasLegend = true});
        VERIFY_CONTAINS(besideLegend, "Euler"); // The solid one.
        QVERIFY(!besideLegend.contains("Verlet"));
    }
};

OSCILLA_SUITE(LaneRowsTest)
#include "lane_rows_test.moc"
