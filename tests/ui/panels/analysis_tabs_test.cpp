#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/panels/open_tab.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/analysis/analysis_tab.h"
#include "ui/panels/analysis/matrix_view.h"
#include "ui/panels/math/formula_view.h"
#include "ui/panels/sidebar/sidebar.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/result_table.h"
#include "ui/widgets/value_slider.h"

#include <QAbstractButton>
#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QTabWidget>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;
using test::OpenLinearTab;

class AnalysisTabsTest : public QObject {
    Q_OBJECT
private slots:
    void matricesArriveDuringADrag() {
        OpenLinearTab<AnalysisTab> open("mass-spring-damper");
        Sidebar sidebar(open.document);
        sidebar.show();
        open.turnTo("Matrices");
        const auto& view = find<MatrixView>(open.tab, "matrices");
        QTRY_VERIFY(!view.matrices().empty());
        const auto stiffness = [&] { return -view.matrices()[0].values(1, 0); };
        QVERIFY(open.changesDuringADrag(find<QWidget>(sidebar, "k"),
                                        [&] { return QString::number(stiffness()); }));
        QTRY_COMPARE(stiffness(), valueOf(open.document.setup(), "k") / valueOf(open.document.setup(), "m"));
    }

    void responsesOpenOnAnOutputThatTheInputReaches() {
        OpenLinearTab<AnalysisTab> open("quadrotor");
        QTRY_COMPARE_WITH_TIMEOUT(find<QComboBox>(open.tab, "to").currentText(), "pz", 60'000);
    }

    void linearisesWhereTheUserSays() {
        OpenLinearTab<AnalysisTab> open("pendulum");
        QTRY_VERIFY(open.text("findings").contains("Nonlinear"));
        VERIFY_CONTAINS(open.text("findings"), "holds sin(");
        QTRY_COMPARE(find<QComboBox>(open.tab, "equilibria").count(), 2);
        open.turnTo("Matrices");
        test::typeInto(find<QWidget>(open.tab, "point"), "theta=pi/3");
        QTRY_VERIFY(open.text("pointNote").contains("no equilibrium"));
        const auto& view = find<MatrixView>(open.tab, "matrices");
        QTRY_VERIFY(!view.matrices().empty() && std::abs(view.matrices()[0].values(1, 0) + 4.905) < 1e-12);
        open.click("copyMATLAB");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "B = [0;");

        open.click("holdPose");
        QTRY_VERIFY(open.tab.commandLine().words().join(' ').contains("u=8.4957092"));
        open.click("ghost");
        QVERIFY(open.document.setup().linearisation);
        open.click("goToPoint");
        COMPARE_NEAR(open.stateAfter(1)[0], std::numbers::pi / 3, 1e-12);

        find<QComboBox>(open.tab, "matrixForm").setCurrentIndex(1);
        QTRY_VERIFY(
            QString::fromStdString(sectionsAsText(find<FormulaView>(open.tab, "symbolicMatrices").sections()))
                .contains("cos(theta)"));
        open.turnTo("Spectrum");
        QVERIFY(!open.tab.commandLine().words().contains("--at"));
    }

    void theGhostFollowsAnEquilibriumThatMoves() {
        OpenLinearTab<AnalysisTab> open("driven-blocks");
        QTRY_VERIFY(open.text("pointNote").contains("An equilibrium"));
        open.click("ghost");
        open.document.apply(SetValue{"l1", 5});
        QTRY_COMPARE(open.document.setup().linearisation->states[0], 5.0);

        open.document.undo();
        open.document.undo();
        QTRY_VERIFY(find<QLineEdit>(open.tab, "point").text().startsWith("x1=7"));
        open.document.redo();
        QTRY_VERIFY(find<QLineEdit>(open.tab, "point").text().startsWith("x1=5"));
        QVERIFY(!open.document.redoText().isEmpty());
    }

    void aClickOnAModeStartsIt() {
        OpenLinearTab<AnalysisTab> open("three-springs");
        open.turnTo("Modes");
        auto& table = find<ResultTable>(open.tab, "modes");
        QTRY_COMPARE(table.rowCount(), 2);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(1, 1)).center());
        const QPoint edge = table.visualRect(table.model()->index(1, 1)).topLeft() + QPoint(1, 1);
        QVERIFY(table.viewport()->grab().toImage().pixelColor(edge).lightness() > 180);
        const std::vector<double> state = open.stateAfter(1);
        QVERIFY(std::abs(state[0]) > 0.01);
        COMPARE_NEAR(state[0] + state[1], 0, 1e-12);
        const auto& shares = find<ChartView>(open.tab, "modeShares");
        QTRY_COMPARE(shares.chart().bars[1].value, 100.0);

        open.enter("modeAmplitude", "2");
        open.enter("modePhase", "60");
        COMPARE_NEAR(initialState(open.document.setup())[0], 1, 1e-9);
    }

    void anActuatorTickedOffLosesItsModes() {
        OpenLinearTab<AnalysisTab> open("quadrotor");
        open.turnTo("Controllability");
        QTRY_VERIFY(open.text("controllable").contains("all 12"));
        auto& actuators = find<QListWidget>(open.tab, "actuators");
        actuators.setCurrentRow(3);
        QTest::keyClick(&actuators, Qt::Key_Space);
        QTRY_VERIFY(open.text("controllable").contains("10 of the 12"));
    }

    void aClickOnTheBodePlotDrivesTheScene() {
        OpenLinearTab<AnalysisTab> open("mass-spring-damper");
        open.turnTo("Bode");
        auto& gain = find<ChartView>(open.tab, "bodeGain");
        QTRY_COMPARE(gain.chart().marks.size(), 1);
        QTest::mouseClick(&gain, Qt::LeftButton, {}, gain.pixelOf({3, 0.1}).toPoint());
        const Signal drive = open.document.setup().inputs[0];
        const double omega = 2 * std::numbers::pi * drive.frequency;
        COMPARE_NEAR(omega, 3, 0.05);
        const double x = open.stateAfter(1)[0];
        const Complex steady = std::polar(drive.amplitude, omega * open.document.frame()->time) /
                               Complex(2 - omega * omega, 0.5 * omega);
        COMPARE_NEAR(x, steady.imag(), 1e-6);

        open.turnTo("Step");
        QTRY_VERIFY(open.text("stepMeasures").contains("overshoot 56.88 %"));
        open.document.apply(SetValue{"c", 0});
        QTRY_VERIFY(open.text("stepMeasures").contains("does not settle"));
    }

    void theBodePlotOpensOnAResponseAndZoomsAsOne() {
        OpenLinearTab<AnalysisTab> open("quadrotor");
        open.turnTo("Bode");
        auto& gain = find<ChartView>(open.tab, "bodeGain");
        QTRY_VERIFY(!gain.chart().series.empty());
        QCOMPARE(find<QComboBox>(open.tab, "to").currentText(), "pz");
        const auto whole = gain.shownChart().x.range;
        QTest::keyClick(&gain, Qt::Key_Plus);
        QVERIFY(gain.shownChart().x.range != whole);
        QVERIFY(find<ChartView>(open.tab, "bodePhase").shownChart().x.range == gain.shownChart().x.range);
    }

    void aModelTooLargeSaysSo() {
        OpenLinearTab<AnalysisTab> open("chain");
        open.document.apply(SetValue{"N", 300});
        QTRY_VERIFY(open.text("pointNote").contains("up to 400 states"));
        QVERIFY(open.tab.minimumSizeHint().width() < 960);
    }
};

OSCILLA_SUITE(AnalysisTabsTest)
#include "analysis_tabs_test.moc"
