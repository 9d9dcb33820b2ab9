#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/integrators/integrators_tab.h"
#include "ui/panels/integrators/lane_chooser.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/result_table.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTabBar>

using namespace oscilla;
using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

Experiment lanesOn(const char* model, const char* lanes) {
    Setup setup = defaultSetup(loadModel(model));
    setup.lanes = parseLanes(lanes, {}, {});
    return {setup};
}

void clickNamed(const QObject& parent, const char* name) {
    auto& button = find<QAbstractButton>(parent, name);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

void pickMethod(QComboBox& box, const char* id) {
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findData(id), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void turnToPage(const IntegratorsTab& tab, int page) {
    auto& bar = find<QTabBar>(tab);
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(page).center());
}

const Series* seriesCalled(const ChartView& view, const QString& name) {
    const auto found =
        std::ranges::find(view.chart().series, name, [](const Series& s) { return s.name.plain(); });
    return found == view.chart().series.end() ? nullptr : &*found;
}

} // namespace

class IntegratorsTest : public QObject {
    Q_OBJECT
private slots:
    void chooserSwitchesMidRun() {
        Document document(lanesOn("three-springs", "rk4"));
        LaneChooser chooser(document);
        chooser.show();
        auto& box = find<QComboBox>(chooser, "integrator");
        document.advance(30);
        pickMethod(box, "implicit-midpoint");
        document.advance(300);
        QCOMPARE(document.frame()->tick, 330);
        QCOMPARE(document.frame()->lanes[0].spec.method, "implicit-midpoint");
        COMPARE_NEAR(document.frame()->lanes[0].ledger.error, 0, 1e-13);
        document.undo();
        QCOMPARE(box.currentData(), "rk4");
        QVERIFY(chooser.sizeHint().width() <= 300);
    }

    void arrowKeysPassOverHeadings() {
        Document document(lanesOn("three-springs", "ralston4"));
        LaneChooser chooser(document);
        QTest::keyClick(&find<QComboBox>(chooser, "integrator"), Qt::Key_Down);
        QCOMPARE(document.setup().lanes[0].method, "implicit-euler");
    }

    void verdictsFollowTheModel() {
        Document document(lanesOn("rotor", "rk4"));
        LaneChooser chooser(document);
        const auto& box = find<QComboBox>(chooser, "integrator");
        const auto item = [&](const char* id) { return box.model()->index(box.findData(id), 0); };
        QTRY_VERIFY(!item("exact").flags().testFlag(Qt::ItemIsEnabled));
        VERIFY_CONTAINS(item("exact").data(Qt::AccessibleDescriptionRole).toString(), "not linear");
        VERIFY_CONTAINS(item("verlet").data(Qt::AccessibleDescriptionRole).toString(), "No guarantee");
        document.open(lanesOn("three-springs", "rk4"));
        QTRY_VERIFY(item("exact").flags().testFlag(Qt::ItemIsEnabled));
    }

    void popupEditsUpToSixLanes() {
        Document document(lanesOn("three-springs", "rk4"));
        LaneChooser chooser(document);
        chooser.show();
        clickNamed(chooser, "compare");
        for (int click = 0; click < 7; ++click)
            clickNamed(chooser, "addLane");
        QCOMPARE(document.setup().lanes.size(), maxLanes);

        const auto& second = find<QWidget>(chooser, "lane2");
        const auto field = [&](const char* name) -> QLineEdit& {
            return find<QLineEdit>(find<QWidget>(second, name));
        };
        QVERIFY(!field("rho-inf").isVisible());
        pickMethod(find<QComboBox>(second), "generalized-alpha");
        QVERIFY(field("rho-inf").isVisible() && !field("rtol").isVisible());
        typeInto(field("rho-inf"), "0.5");
        clickNamed(second, "ownStep");
        typeInto(field("dt"), "1/8");
        QCOMPARE(laneText(document.setup().lanes[1]), "generalized-alpha:dt=0.125:rho-inf=0.5");

        const QSignalSpy problems(&document, &Document::problem);
        typeInto(field("rho-inf"), "7");
        QCOMPARE(problems.size(), 1);
        QCOMPARE(field("rho-inf").text(), "0.5");

        clickNamed(find<QWidget>(chooser, "lane1"), "remove");
        QCOMPARE(find<QComboBox>(chooser, "integrator").currentData(), "generalized-alpha");
        QCOMPARE(document.setup().lanes.size(), maxLanes - 1);
    }

    void tabFollowsTheStep() {
        Document document(lanesOn("three-springs", "rk4,implicit-euler"));
        IntegratorsTab tab(document);
        tab.resize(960, 560);
        tab.show();
        const auto& scores = find<ResultTable>(tab, "scoreboard");
        QTRY_COMPARE(scores.rowCount(), 2);
        QCOMPARE(scores.textAt(1, 2), "0.999");
        QCOMPARE(find<ResultTable>(tab, "modeScores").textAt(3, 4), "+11.6 %");
        const auto& damping = find<ChartView>(tab, "numerical-damping");
        QTRY_VERIFY(seriesCalled(damping, "Implicit Euler, the model's modes"));
        COMPARE_NEAR(seriesCalled(damping, "Implicit Euler, the model's modes")->y[1], 11.59988845602, 1e-10);
        QVERIFY(tab.minimumSizeHint().width() < 960 && tab.minimumSizeHint().height() < 560);

        // The fast mode leaves RK4's region at dt = √8/√50 = 0.4.
        turnToPage(tab, 2);
        const auto& stability = find<ChartView>(tab, "stability");
        document.apply(SetStep{0.39});
        QTRY_VERIFY(seriesCalled(stability, "Poles at dt 0.39"));
        QVERIFY(!seriesCalled(stability, "Grows numerically"));
        document.apply(SetStep{0.41});
        QTRY_VERIFY(seriesCalled(stability, "Grows numerically"));
        QTRY_VERIFY(find<NoteLabel>(tab, "headline").text().contains("numerical growth"));
        QCOMPARE(tab.commandLine().words().mid(0, 3).join(' '), "plot --chart stability,spectral-radius");
    }

    void sixLanesFitTheScoreboardBesideMuchAdvice() {
        Document document(lanesOn("rotor", "verlet,euler,rk4,heun,newmark,kutta3"));
        document.apply(SetStep{0.7});
        QWidget window;
        window.setFixedSize(960, 560);
        IntegratorsTab tab(document, &window);
        tab.resize(window.size());
        window.show();
        turnToPage(tab, 1);
        const auto& scores = find<ResultTable>(tab, "scoreboard");
        QTRY_COMPARE(scores.rowCount(), 6);
        QTRY_COMPARE(scores.height(), scores.sizeHint().height());
    }

    void convergencePageMeasuresTheOrder() {
        Document document(lanesOn("rotor", "verlet"));
        IntegratorsTab tab(document);
        tab.show();
        turnToPage(tab, 3);
        const auto& view = find<ChartView>(tab, "convergence");
        QTRY_VERIFY_WITH_TIMEOUT(seriesCalled(view, "Verlet"), 60000);
        QCOMPARE(seriesCalled(view, "Verlet")->legend.plain(), "Verlet: order 2.0");
    }
};

OSCILLA_SUITE(IntegratorsTest)
#include "integrators_test.moc"
