#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/ui/panels/open_tab.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/control/control_tab.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/result_table.h"
#include "ui/widgets/value_slider.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QSignalSpy>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;
using test::OpenLinearTab;

class ControlTabTest : public QObject {
    Q_OBJECT

    using Open = OpenLinearTab<ControlTab>;

    static void choose(Open& open, const QString& box, const QString& item) {
        auto& choice = find<QComboBox>(open.tab, box);
        choice.setCurrentIndex(choice.findText(item, Qt::MatchStartsWith));
    }
    static Loop loopOf(const Open& open) {
        return open.document.setup().controller.value_or(Controller()).loop;
    }

private slots:
    void balancesTheCartPole() {
        OpenLinearTab<ControlTab> open("cart-pole");
        open.enter("Q:v", "0");
        open.enter("Q:omega", "0");
        const auto& gain = find<ResultTable>(open.tab, "rightGains");
        QTRY_VERIFY(gain.rowCount() == 4 && gain.textAt(1, 1) == "18.685");
        QCOMPARE(open.tab.commandLine().words().join(' '), "control --q 1,1,0,0 --r 1 --wrap theta");
        find<QAction>(open.tab, "copyNumPy").trigger();
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text().section("K = ", 1), ", 18.685395");

        open.click("closeLoop");
        QTRY_VERIFY(open.document.setup().controller);
        COMPARE_NEAR(open.stateAfter(12)[1], 0, 1e-4);
        open.click("shoveForward");
        QVERIFY(std::abs(open.stateAfter(0.4)[1]) > 0.01);

        open.click("blockActuators");
        open.click("limited");
        open.click("blockReference");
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

    void gainsArriveDuringADragAndTheLastReachesTheLoop() {
        OpenLinearTab<ControlTab> open("cart-pole");
        open.click("closeLoop");
        QTRY_VERIFY(open.document.setup().controller);
        const auto& gain = find<ResultTable>(open.tab, "rightGains");
        auto& weight = find<ValueSlider>(open.tab, "Q:p");
        QVERIFY(open.changesDuringADrag(weight, [&] { return gain.textAt(0, 1); }));
        // The cart's place has no dynamics of its own, so its gain is -sqrt(q / r).
        QTRY_VERIFY(std::abs(open.document.setup().controller->gain(0, 0) + std::sqrt(weight.value())) <
                    1e-10);

        open.click("blockReference");
        auto& place = find<ValueSlider>(open.tab, "at:p");
        const auto held = [&] { return open.document.setup().controller->setPoint.states[0]; };
        QVERIFY(open.changesDuringADrag(place, [&] { return QString::number(held()); }));
        const double released = place.value();
        QTRY_COMPARE(held(), released);
    }

    void twoSensorsBalanceUntilTheLongestSampleTime() {
        Open open("cart-pole");
        open.click("startClosed");
        QTRY_VERIFY(open.document.setup().controller);
        open.document.setPlaying(false);
        open.click("blockSensors");
        open.click("sensors:theta");
        QTRY_VERIFY(open.text("designNote").contains("can't be seen"));
        QVERIFY(!loopOf(open).observes());
        open.click("sensors:p");
        QTRY_VERIFY(loopOf(open).observes());
        open.click("blockComputer");
        open.click("sampled");
        QTRY_VERIFY(open.text("longestSample").contains("Longest"));
        QCOMPARE(find<QAbstractButton>(open.tab, "blockComputer").text(), "50 Hz");
        open.click("startClosed");
        choose(open, "left", "Error");
        COMPARE_NEAR(open.stateAfter(15)[1], 0, 1e-3);
        COMPARE_NEAR(open.document.frame()->lanes[0].estimate.at(3), open.document.frame()->lanes[0].state[3],
                     1e-4);
        QCOMPARE(find<ChartView>(open.tab, "leftChart").chart().series.size(), 4);

        const double longest = open.text("longestSample").section(' ', -2, -2).toDouble();
        const Matrix gain = open.document.setup().controller->gain;
        open.enter("sample", QString::number(0.95 * longest));
        QTRY_VERIFY(open.text("designNote").contains("other values"));
        QVERIFY(open.text("verdict").startsWith("Stable"));
        open.enter("sample", QString::number(1.2 * longest));
        QTRY_VERIFY(open.text("verdict").startsWith("Unstable"));
        QVERIFY(open.document.setup().controller->gain == gain);
        VERIFY_CONTAINS(open.tab.commandLine().words().join(' '), "--sample 0.02");
        open.click("shoveForward");
        QVERIFY(!(std::abs(open.stateAfter(20)[1]) < 0.1));
        open.click("updateGain");
        QTRY_VERIFY(open.text("verdict").startsWith("Stable"));
        find<QAction>(open.tab, "copyEquations").trigger();
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "omega_predicted[k+1] = ");
    }

    void aFallenPoleIsNotCalledStable() {
        Open open("cart-pole");
        open.click("blockObserver");
        open.click("sensors:p");
        open.click("sensors:theta");
        QVERIFY(std::abs(open.stateAfter(1)[1]) > 2);
        open.click("closeLoop");
        QTRY_VERIFY(loopOf(open).sensors.size() == 2);
        open.document.advance();
        QTRY_VERIFY(open.text("verdict").contains("too far from the set point"));
        open.stateAfter(5);
        QVERIFY(!open.text("verdict").startsWith("Stable"));
        VERIFY_CONTAINS(open.text("verdict"), find<QAbstractButton>(open.tab, "startClosed").text());

        open.click("startClosed");
        QTRY_VERIFY(open.document.isPlaying());
        COMPARE_NEAR(open.stateAfter(15)[1], 0, 1e-3);
        QTRY_VERIFY(open.text("verdict").startsWith("Stable"));
    }

    void aNewObserverShowsItsErrorItsPolesAndItsThinMargins() {
        Open open("cart-pole");
        QTRY_VERIFY(open.text("verdict").startsWith("Once closed: stable. Margins"));
        QVERIFY(!find<QWidget>(open.tab, "Q").isVisible());
        open.click("blockComputer");
        open.click("sampled");
        open.click("blockObserver");
        open.click("sensors:p");
        open.click("sensors:theta");
        QTRY_VERIFY(open.text("verdict").contains("thin margins at F: gain 0.848"));
        QCOMPARE(find<QLabel>(open.tab, "verdict").palette().windowText().color(),
                 currentTheme().color(Ink::Role::Warning));
        const auto& error = find<ChartView>(open.tab, "rightChart");
        QVERIFY(error.isVisible());
        QCOMPARE(error.chart().notice.plain(), "Close the loop to see the estimate.");

        const Chart poles = find<ChartView>(open.tab, "closedLoopPoles").shownChart();
        QVERIFY(poles.x.range->min > 0 && poles.x.range->max < 1.5);
        QCOMPARE(poles.series.at(2).name.plain(), "controller");
        QCOMPARE(poles.series.at(3).name.plain(), "observer");
        QCOMPARE(poles.series[3].x.size(), 4u);

        open.click("startClosed");
        QTRY_COMPARE(error.chart().series.size(), 4u);
        open.click("blockSensors");
        QTRY_VERIFY(find<QWidget>(open.tab, "sensors:p").isVisible());
        QVERIFY(!find<QWidget>(open.tab, "seed").isVisible());
    }

    void theEstimateIsAGhostInTheScene() {
        Document document(loadPreset(loadModel("rotor"), "one-sensor"));
        SceneView view(document);
        view.resize(600, 300);
        const QImage observed = view.grab().toImage();
        document.apply(SetController{});
        document.advance();
        const QImage bare = view.grab().toImage();
        const auto ghostPixels = [](const QImage& image) {
            int count = 0;
            for (int y = image.height() / 2; y < image.height(); ++y)
                for (int x = 0; x < image.width(); ++x)
                    count += image.pixelColor(x, y) == currentTheme().color(Ink::lane(1)) ? 1 : 0;
            return count;
        };
        QVERIFY(ghostPixels(observed) > ghostPixels(bare) + 20);
    }

    void aDraggedPoleGoesWhereItIsPut() {
        Open open("double-integrator");
        open.click("closeLoop");
        choose(open, "controllerKind", "Pole");
        test::typeInto(find<QWidget>(open.tab, "poles"), "-1, -4");
        QTRY_VERIFY((loopOf(open).poles == std::vector<Complex>{-1, -4}));
        auto& map = find<ChartView>(open.tab, "closedLoopPoles");
        QTRY_COMPARE(map.chart().series.back().x, (std::vector<double>{-1, -4}));
        test::drag(map, map.pixelOf({-1, 0}).toPoint(), map.pixelOf({-2, 1}).toPoint());
        // The pair -2 ± i has s² + 4s + 5.
        QTRY_VERIFY(std::abs(open.document.setup().controller->gain(0, 0) - 5) < 0.15 &&
                    std::abs(open.document.setup().controller->gain(0, 1) - 4) < 0.05);
        QSignalSpy problems(&open.document, &Document::problem);
        test::typeInto(find<QWidget>(open.tab, "poles"), "-1+i, -4");
        VERIFY_CONTAINS(problems.value(0).value(0).toString(), "no partner");
    }

    void aSampledPoleIsDraggedInZ() {
        Open open("double-integrator");
        open.click("blockComputer");
        open.enter("sample", "0.1");
        open.click("blockController");
        open.click("closeLoop");
        choose(open, "controllerKind", "Pole");
        test::typeInto(find<QWidget>(open.tab, "poles"), "-1, -4");
        QTRY_VERIFY((loopOf(open).poles == std::vector<Complex>{-1, -4}));
        auto& map = find<ChartView>(open.tab, "closedLoopPoles");
        test::drag(map, map.pixelOf({std::exp(-0.1), 0}).toPoint(),
                   map.pixelOf({std::exp(-0.2), 0}).toPoint());
        QTRY_VERIFY(std::abs(loopOf(open).poles.at(0) + 2.0) < 0.1);
    }

    void aPidHasItsChartsAndItsLimits() {
        Open open("mass-spring-damper");
        choose(open, "controllerKind", "PID");
        QTRY_VERIFY(open.text("verdict").contains("gain none"));
        open.enter("kp", "10");
        open.enter("ki", "6");
        open.enter("kd", "4");
        open.click("blockReference");
        test::typeInto(find<QWidget>(open.tab, "reference:x"), "0.7");
        open.click("startClosed");
        QTRY_VERIFY(open.document.setup().controller);
        COMPARE_NEAR(open.stateAfter(30)[0], 0.7, 1e-6);
        const auto& chart = find<ChartView>(open.tab, "rightChart");
        for (const auto& [item, id] :
             {std::pair("Following", "tracking"), std::pair("Bode: gain", "loop-gain"),
              std::pair("Bode: phase", "loop-phase"), std::pair("Nyquist", "nyquist"),
              std::pair("Root", "root-locus"), std::pair("Step", "loop-step"),
              std::pair("Disturbance", "disturbance")}) {
            choose(open, "right", item);
            QTRY_COMPARE(chart.chart().id, id);
            QVERIFY(!chart.chart().series.empty());
        }
        choose(open, "right", "Bode: gain");
        open.click("rightDecibels");
        QTRY_COMPARE(chart.chart().y.unit, "dB");

        open.document.open(defaultExperiment(loadModel("quadrotor")));
        open.click("blockActuators");
        open.click("limited");
        open.document.apply(SetValue{"pz", 30});
        open.click("closeLoop");
        QTRY_VERIFY(open.document.setup().controller);
        open.stateAfter(0.1);
        QCOMPARE(open.document.frame()->lanes[0].inputs[0], 0);
    }
};

OSCILLA_SUITE(ControlTabTest)
#include "control_tab_test.moc"
