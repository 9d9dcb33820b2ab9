#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/analysis/analysis_tab.h"
#include "ui/panels/analysis/matrix_view.h"
#include "ui/panels/control/control_tab.h"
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

/// One of the two tabs, on screen with a bundled model.
template <class Shown>
struct OpenLinearTab {
    explicit OpenLinearTab(const std::string& id)
        : document(defaultExperiment(loadModel(id))), tab(document) {
        tab.resize(960, 560);
        tab.show();
    }

    void turnTo(const QString& page) {
        find<QTabWidget>(tab).setCurrentWidget(&find<QWidget>(tab, "page" + page));
    }
    QString text(const QString& label) const { return find<QLabel>(tab, label).text(); }
    void click(const QString& name) {
        auto& button = find<QAbstractButton>(tab, name);
        QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
    }
    void enter(const QString& slider, const QString& value) {
        test::typeInto(find<QWidget>(find<QWidget>(tab, slider), "field"), value);
    }
    std::vector<double> stateAfter(double seconds) {
        document.setPlaying(false);
        document.advance(std::lround(seconds / document.setup().dt));
        return document.frame()->lanes.front().state;
    }

    /// Drags to and fro without a pause, until `shown` has changed three times. Returns whether it did.
    bool changesDuringADrag(QWidget& slider, const std::function<QString()>& shown) {
        auto& track = find<QSlider>(slider);
        const auto at = [&](int step) { return QPoint(track.width() / 3 + step % 23, track.height() / 2); };
        QTest::mousePress(&track, Qt::LeftButton, {}, at(0));
        QSet<QString> seen{shown()};
        int step = 0;
        for (const QDeadlineTimer deadline(30'000); seen.size() < 4 && !deadline.hasExpired();
             seen << shown()) {
            QTest::mouseMove(&track, at(++step));
            QCoreApplication::processEvents();
        }
        QTest::mouseMove(&track, at(++step));
        QTest::mouseRelease(&track, Qt::LeftButton, {}, at(step));
        return seen.size() == 4;
    }

    Document document;
    Shown tab;
};

class AnalysisTabsTest : public QObject {
    Q_OBJECT
private slots:
    void balancesTheCartPole() {
        OpenLinearTab<ControlTab> open("cart-pole");
        open.enter("Q:v", "0");
        open.enter("Q:omega", "0");
        const auto& gain = find<ResultTable>(open.tab, "gain");
        QTRY_VERIFY(gain.rowCount() == 4 && gain.textAt(1, 1) == "18.685");
        QCOMPARE(open.tab.commandLine().words().join(' '), "lqr --q 1,1,0,0 --r 1");
        find<QAction>(open.tab, "copyNumPy").trigger();
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text().section("K = ", 1), ", 18.685395");

        open.click("closeLoop");
        QTRY_VERIFY(open.document.setup().controller);
        COMPARE_NEAR(open.stateAfter(12)[1], 0, 1e-4);
        open.click("shoveForward");
        QVERIFY(std::abs(open.stateAfter(0.4)[1]) > 0.01);

        open.click("limited");
        open.enter("at:p", "0.5");
        QTRY_COMPARE(open.document.setup().controller->setPoint.states[0], 0.5);
        QCOMPARE(open.document.setup().controller->limits[0], 5.0);
        const std::vector<double> state = open.stateAfter(15);
        COMPARE_NEAR(state[0], 0.5, 1e-4);
        COMPARE_NEAR(state[1], 0, 1e-4);

        open.click("shoveBack");
        open.click("closeLoop");
        QVERIFY(std::abs(open.stateAfter(2)[1]) > 0.3);
    }

    void theLoopKeepsItsGainUntilThereIsABetterOne() {
        OpenLinearTab<ControlTab> open("cart-pole");
        open.click("startClosed");
        QTRY_VERIFY(open.document.setup().controller);
        open.document.setPlaying(false);
        const Matrix first = open.document.setup().controller->gain;

        open.document.apply(SetValue{"m", 0.4});
        QTRY_VERIFY(open.text("designNote").contains("other values"));
        open.enter("Q:p", "0");
        QTRY_VERIFY(open.text("designNote").contains("can't see"));
        QVERIFY(open.document.setup().controller->gain == first);
        open.enter("Q:p", "4");
        QTRY_VERIFY(open.document.setup().controller->gain != first);
        COMPARE_NEAR(open.document.setup().controller->gain(0, 0), -2, 1e-12);

        open.document.open(defaultExperiment(loadModel("three-springs")));
        VERIFY_CONTAINS(open.text("unavailable"), "no inputs");
    }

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

    void gainsArriveDuringADragAndTheLastReachesTheLoop() {
        OpenLinearTab<ControlTab> open("cart-pole");
        open.click("closeLoop");
        QTRY_VERIFY(open.document.setup().controller);
        const auto& gain = find<ResultTable>(open.tab, "gain");
        auto& weight = find<ValueSlider>(open.tab, "Q:p");
        QVERIFY(open.changesDuringADrag(weight, [&] { return gain.textAt(0, 1); }));
        // The cart's place has no dynamics of its own, so its gain is -sqrt(q / r).
        QTRY_VERIFY(std::abs(open.document.setup().controller->gain(0, 0) + std::sqrt(weight.value())) <
                    1e-10);

        auto& place = find<ValueSlider>(open.tab, "at:p");
        const auto held = [&] { return open.document.setup().controller->setPoint.states[0]; };
        QVERIFY(open.changesDuringADrag(place, [&] { return QString::number(held()); }));
        const double released = place.value();
        QTRY_COMPARE(held(), released);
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
