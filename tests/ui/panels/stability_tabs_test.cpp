#include "core/analysis/control/lqr.h"
#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/options/frequency_unit.h"
#include "ui/panels/analysis/analysis_tab.h"
#include "ui/panels/sidebar/sidebar.h"
#include "ui/panels/sweep/sweep_tab.h"
#include "ui/widgets/result_table.h"
#include "ui/widgets/value_slider.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>

#include <numbers>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;

namespace {

constexpr double radiansPerCycle = 2 * std::numbers::pi;

template <class Shown>
struct TabOnScreen {
    explicit TabOnScreen(const QString& model)
        : document(defaultExperiment(
              loadModel((model.endsWith(".toml") ? test::sourcePath("tests/data/cases/" + model) : model)
                            .toStdString()))),
          tab(document) {
        tab.resize(960, 560);
        tab.show();
    }

    void turnTo(const QString& page) {
        find<QTabWidget>(tab).setCurrentWidget(&find<QWidget>(tab, "page" + page));
    }
    QString text(const QString& label) const { return find<QLabel>(tab, label).text(); }
    const Chart& chart(const QString& name) const { return find<ChartView>(tab, name).chart(); }

    Document document;
    Shown tab;
};

/// Whether the chart has just these curves of x'' + c x' + 2 x = u, each named by its c.
bool showsDampings(const Chart& chart, const std::vector<double>& dampings, double omegaPerUnit,
                   double tolerance) {
    if (chart.series.size() != dampings.size())
        return false;
    for (std::size_t k = 0; k < dampings.size(); ++k) {
        const Series& curve = chart.series[k];
        if (curve.x.size() < 5 ||
            (dampings.size() > 1 && !curve.name.plain().contains(QString::number(dampings[k]))))
            return false;
        for (std::size_t i = 0; i < curve.x.size(); ++i) {
            const double omega = omegaPerUnit * curve.x[i];
            if (!(std::abs(curve.y[i] * std::hypot(2 - omega * omega, dampings[k] * omega) - 1) < tolerance))
                return false;
        }
    }
    return true;
}

void pinDampings(Document& document) {
    for (const double damping : {0.25, 0.75}) {
        document.apply(SetValue{"c", damping});
        document.pin();
    }
    document.apply(SetValue{"c", 1.5});
}

} // namespace

class StabilityTabsTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { FrequencyChoice::instance().choose({}); }

    void mathieuShowsItsMultipliers() {
        TabOnScreen<AnalysisTab> open("mathieu.toml");
        open.turnTo("Modes");
        QTRY_VERIFY(open.text("modesNote").contains("−2.117, −0.345: unstable"));
        VERIFY_CONTAINS(open.text("pointNote"), "unstable (Floquet)");
        QCOMPARE(open.chart("poleZeroMap").id, "floquet");
        QTRY_VERIFY(find<QComboBox>(open.tab, "equilibria").currentText().contains("unstable"));
        open.document.apply(SetValue{"delta", 0.6});
        QTRY_VERIFY(open.text("pointNote").contains(": stable ("));
        open.document.apply(SetValue{"eps", 0});
        QTRY_COMPARE(open.chart("poleZeroMap").id, "poles");
    }

    void twinResonanceIsNoCentre() {
        TabOnScreen<AnalysisTab> open("twin-resonance.toml");
        open.turnTo("Modes");
        QTRY_VERIFY(open.text("modesNote").contains("grows like t"));
        VERIFY_CONTAINS(open.text("pointNote"), "grows like t");
        QCOMPARE(find<ResultTable>(open.tab, "modes").rowCount(), 1);
    }

    void chartsSayWhenTheyLeaveTheControllerOut() {
        TabOnScreen<AnalysisTab> open("cart-pole");
        const Setup setup = open.document.setup();
        open.turnTo("Bode");
        QTRY_VERIFY(!open.chart("bodeGain").series.empty());
        QVERIFY(open.chart("bodeGain").remark.isEmpty());
        open.document.apply(SetController{designLqr(setup, lqrRequestOf(setup)).controller});
        QTRY_COMPARE(open.chart("bodeGain").remark.plain(), "open loop");
        VERIFY_CONTAINS(open.text("pointNote"), "open loop");
    }

    void bodeKeepsAFamilyOfDampingsInEitherUnit() {
        TabOnScreen<AnalysisTab> open("mass-spring-damper");
        open.turnTo("Bode");
        pinDampings(open.document);
        QTRY_VERIFY(showsDampings(open.chart("bodeGain"), {1.5, 0.25, 0.75}, 1, 1e-10));
        FrequencyChoice::instance().choose({true});
        QTRY_VERIFY(showsDampings(open.chart("bodeGain"), {1.5, 0.25, 0.75}, radiansPerCycle, 1e-10));
        QCOMPARE(open.chart("bodePhase").x.unit, "Hz");
        test::typeInto(find<QWidget>(find<QWidget>(open.tab, "driveFrequency"), "field"), "0.2");
        QCOMPARE(open.document.setup().inputs[0].frequency, 0.2);
        open.document.unpin();
        QTRY_VERIFY(showsDampings(open.chart("bodeGain"), {1.5}, radiansPerCycle, 1e-10));
    }

    void aSweepKeepsAFamilyOfDampingsInEitherUnit() {
        TabOnScreen<SweepTab> open("mass-spring-damper");
        test::typeInto(find<QLineEdit>(find<QWidget>(open.tab, "across"), "count"), "15");
        pinDampings(open.document);
        // Each settles for as long as its own damping needs.
        QTRY_VERIFY_WITH_TIMEOUT(showsDampings(open.chart("sweep-chart"), {1.5, 0.25, 0.75}, 1, 2e-3),
                                 60'000);
        const double highest = open.chart("sweep-chart").series[0].x.back();
        FrequencyChoice::instance().choose({true});
        QTRY_VERIFY_WITH_TIMEOUT(
            showsDampings(open.chart("sweep-chart"), {1.5, 0.25, 0.75}, radiansPerCycle, 2e-3), 60'000);
        COMPARE_NEAR(open.chart("sweep-chart").series[0].x.back() * radiansPerCycle, highest, 1e-4);
        open.document.unpin(0);
        QTRY_VERIFY_WITH_TIMEOUT(showsDampings(open.chart("sweep-chart"), {1.5, 0.75}, radiansPerCycle, 2e-3),
                                 60'000);
    }

    void tablesAndSignalSlidersFollowTheUnit() {
        TabOnScreen<AnalysisTab> open("three-springs");
        open.turnTo("Modes");
        const auto& table = find<ResultTable>(open.tab, "modes");
        QTRY_VERIFY(table.rowCount() == 2 && table.textAt(0, 2) == "3.162");

        TabOnScreen<Sidebar> side("mass-spring-damper");
        find<QComboBox>(side.tab, "kind").setCurrentText("Sine");
        auto& slider = find<ValueSlider>(side.tab, "u.frequency");
        test::typeInto(find<QWidget>(slider, "field"), "pi");
        QCOMPARE(slider.spec().unit, "rad/s");

        FrequencyChoice::instance().choose({true});
        QTRY_COMPARE(table.textAt(0, 2), "0.5033");
        QCOMPARE(slider.spec().unit, "Hz");
        QCOMPARE(slider.value(), 0.5);
    }
};

OSCILLA_SUITE(StabilityTabsTest)
#include "stability_tabs_test.moc"
