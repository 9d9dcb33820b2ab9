#include "core/io/experiment_file.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_csv.h"
#include "ui/charts/legend_bar.h"
#include "ui/charts/view_fit.h"
#include "ui/figure/panel_list.h"
#include "ui/panels/motion/chart_slot.h"
#include "ui/panels/motion/motion_tab.h"

#include <QMenu>
#include <QToolButton>

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

Experiment fiveMethods(double end = 15) {
    Experiment experiment = loadExperiment("three-springs");
    experiment.setup.lanes = parseLanes("euler,implicit-euler,implicit-midpoint,verlet,rk4", {}, {});
    experiment.end = end;
    return experiment;
}

/// As `plot` makes them.
std::vector<Panel> plottedPanels(Experiment experiment, const std::vector<std::string>& names = {}) {
    PanelList list(names.empty() ? PanelList::defaultNames(experiment) : names);
    experiment = list.prepared(experiment);
    list.make(experiment.setup, showingWholeRun(replayToFrame(experiment), experiment.endTime()));
    return list.panels();
}

Chart plottedChart(const Experiment& experiment, const std::string& name) {
    return std::get<Chart>(plottedPanels(experiment, {name}).front());
}

QStringList verdictsOf(const Chart& chart) {
    QStringList verdicts;
    for (const Strip& strip : chart.strips)
        if (!strip.isHidden)
            verdicts << (strip.verdict + " " + strip.detail).plain().trimmed();
    return verdicts;
}

ChartView& viewIn(const MotionTab& tab, int number) {
    return find<ChartSlot>(tab, QString("chart-%1").arg(number)).view();
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT
private slots:
    // With z = ω dt = √50/30, the midpoint rule turns by 2 atan(z/2) a step, and Verlet by 2 asin(z/2):
    // 0.46 % less than z, and 0.23 % more.
    void eachStripSaysWhatItsMethodDoes() {
        const Chart chart = plottedChart(fiveMethods(), "positions");
        QCOMPARE(verdictsOf(chart), (QStringList{"grows energy × 3.1×10¹⁰", "damps energy −99.88 %",
                                                 "lags 0.5 % too slow", "leads 0.2 % too fast", "in step"}));
        QVERIFY(fittedView(chart).y.min > -3.5);
        VERIFY_CONTAINS(QString::fromStdString(chartsAsCsv({&chart, 1})), "d₂, Verlet");
    }

    void theVerdictsOutlastAnOverflow() {
        Document document(fiveMethods(600));
        document.advance();
        const Frame& frame = *document.frame();
        const QStringList verdicts =
            verdictsOf(chartKindNamed("positions").make({frame.setup, &frame}).front());
        VERIFY_CONTAINS(verdicts[0], "grows overflowed at");
        QCOMPARE(verdicts.mid(1), (QStringList{"damps energy −100 %", "lags 0.5 % too slow",
                                               "leads 0.2 % too fast", "the reference"}));
    }

    void chaosIsNeitherLagNorDamping() {
        for (const auto& [model, until] : {std::pair("double-pendulum", 30), {"duffing", 300}}) {
            Experiment experiment = presetExperiment(loadModel(model), "chaos");
            experiment.setup.until = until;
            for (const QString& verdict : verdictsOf(plottedChart(experiment, "positions")))
                QVERIFY2(verdict.endsWith("step"), qPrintable(verdict));
        }
    }

    void aFigureHasOneLegend() {
        const QByteArray svg = svgOf(pictureOf({plottedPanels(fiveMethods())}));
        QCOMPARE(svg.count(">Verlet<"), 2); // In the legend, and on its strip.
        QVERIFY(svg.contains(">lags<"));
    }

    void theBarsCompareTheTotals() {
        const Chart chart = plottedChart(fiveMethods(), "energy-bars");
        const auto bar = [&](const char* label) {
            return *std::ranges::find(chart.bars, RichText(label), &Bar::label);
        };
        COMPARE_NEAR(bar("Implicit midpoint").value, 135, 1e-9);
        COMPARE_NEAR(bar("Implicit Euler").value, 22.5 * std::pow(1 + 10 / 900.0, -450), 1e-6);
        COMPARE_NEAR(*bar("Euler").expected, 135, 1e-9);
        QVERIFY(fittedView(chart).y.max < 150);
    }

    void aFreeDecayHasNoInput() {
        const Chart chart = plottedChart(loadExperiment("pendulum"), "energy-bars");
        const auto bar = [&](const char* label) {
            return *std::ranges::find(chart.bars, RichText(label), &Bar::label);
        };
        QCOMPARE(bar("Input").value, 0);
        COMPARE_NEAR(bar("Total").value + bar("Dissipated").value, 9.81 * (1 - std::cos(1.0)), 1e-6);
    }

    void aColumnOfAnotherUnitGetsASecondAxis() {
        const Chart chart = plottedChart(loadExperiment("three-springs"), "positions:v1:x1");
        QCOMPARE(chart.secondY->unit, "m/s");
        QVERIFY(chart.series[2].onSecondAxis && !chart.series[3].onSecondAxis);
        QVERIFY(fittedView(chart).secondY.max > 14 && fittedView(chart).y.min > -4);
        QVERIFY(plottedChart(loadExperiment("three-springs"), "energy-error:d1").series.back().onSecondAxis);
    }

    void beatsShowTheirNormalCoordinatesAndBothPeaks() {
        const std::vector<Panel> panels =
            plottedPanels(presetExperiment(loadModel("three-springs"), "beats"));
        const auto& normal = std::get<Chart>(panels.at(1));
        QCOMPARE(normal.y.unit, "m");
        for (std::size_t i = 0; i < normal.series[0].x.size(); ++i)
            COMPARE_NEAR(normal.series[0].y[i], -1.25 * std::cos(std::sqrt(10) * normal.series[0].x[i]),
                         1e-3);
        const std::vector<Mark>& peaks = std::get<Chart>(panels.at(2)).marks;
        QCOMPARE(peaks.size(), 2U);
        QCOMPARE(peaks[0].label.plain(), "3.46 rad/s");
        QCOMPARE(peaks[1].label.plain(), "3.16 rad/s");
    }

    void everyPresetsChartsCanBeDrawn() {
        for (const BundledModel& bundled : bundledModels())
            for (const ModelPtr model = loadModel(std::string(bundled.id));
                 const Preset& preset : model->presets) {
                Experiment experiment = loadPreset(model, preset.name);
                experiment.end = experiment.setup.until / 5;
                for (const Panel& panel :
                     preset.run.charts.empty() ? std::vector<Panel>() : plottedPanels(experiment)) {
                    const auto& chart = std::get<Chart>(panel);
                    QVERIFY2(chart.notice.isEmpty() && chart.warning.isEmpty() &&
                                 chart.series.at(0).x.size() > 50,
                             (model->name + ", " + preset.name).c_str());
                }
            }
    }

    void theWindowsLegendHidesAMethodInAllCharts() {
        Document document(fiveMethods());
        document.advance();
        MotionTab tab(document);
        tab.resize(1000, 620);
        tab.show();
        QVERIFY(QTest::qWaitForWindowExposed(&tab));
        auto& bar = find<LegendBar>(tab);
        const auto entryOf = [&](std::size_t lane) {
            return bar.legend().items().at(lane).box.center().toPoint();
        };
        QTest::mouseClick(&bar, Qt::LeftButton, {}, entryOf(0));
        QCOMPARE(verdictsOf(viewIn(tab, 1).chart()).size(), 4);
        QCOMPARE(viewIn(tab, 3).shownChart().series.size(), 4U);

        const auto doubleClick = [&] {
            QTest::mouseClick(&bar, Qt::LeftButton, {}, entryOf(2));
            QTest::mouseDClick(&bar, Qt::LeftButton, {}, entryOf(2));
        };
        doubleClick();
        document.advance(1);
        QCOMPARE(verdictsOf(viewIn(tab, 1).chart()), QStringList{"lags 0.5 % too slow"});
        QCOMPARE(viewIn(tab, 3).shownChart().series.at(0).name.plain(), "Implicit midpoint");
        doubleClick();
        QCOMPARE(verdictsOf(viewIn(tab, 1).chart()).size(), 5);
    }

    void oneMethodNeedsNoSharedLegendAndTakesAColumnFromTheMenu() {
        Document document(loadExperiment("three-springs"));
        MotionTab tab(document);
        tab.show();
        QVERIFY(QTest::qWaitForWindowExposed(&tab));
        QCOMPARE(find<LegendBar>(tab).height(), 0);
        QMenu& menu = *find<QToolButton>(viewIn(tab, 1), "chart-kind").menu();
        emit menu.aboutToShow();
        find<QAction>(find<QMenu>(menu, "columns"), "kinetic").trigger();
        QCOMPARE(document.charts().front(), "positions:kinetic");
        QCOMPARE(viewIn(tab, 1).chart().secondY->unit, "J");
    }

    void theWindowsSpectrumComesFromEveryStep() {
        Experiment experiment = defaultExperiment(readModel(
            {"fast",
             "[states]\nx = 1\nv = 0\n[equations]\nx = 'v'\nv = '-1e6*x'\n[simulation]\ndt = 1e-4\n"}));
        experiment.charts = {"spectrum"};
        Document document(experiment);
        document.advance(60'000);
        MotionTab tab(document);
        tab.show();
        QTRY_COMPARE_WITH_TIMEOUT(viewIn(tab, 1).chart().marks.size(), 1U, 60'000);
        QCOMPARE(viewIn(tab, 1).chart().marks[0].label.plain(), "1000 rad/s");

        experiment.setup.lanes = parseLanes("exact", {}, {});
        experiment.setup.dt = 0.01;
        document.restart(experiment.setup, "lengthen the step");
        document.advance(300);
        QTRY_VERIFY_WITH_TIMEOUT(viewIn(tab, 1).chart().warning.plain().contains("too long"), 60'000);
        QVERIFY(viewIn(tab, 1).chart().marks.empty());
    }
};

OSCILLA_SUITE(ComparisonTest)
#include "comparison_test.moc"
