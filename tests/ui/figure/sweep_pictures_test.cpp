#include "core/analysis/control/lqr.h"
#include "core/analysis/sweep/sweep.h"
#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "ui/figure/sweep/sweep_pictures.h"
#include "ui/options/sweep_options.h"

using namespace oscilla;
using namespace oscilla::ui;

namespace {

Chart sweptPicture(Setup setup, double until, const Arguments& words) {
    setup.until = until;
    return sweepPictures(runSweep(setup, sweepPlanFrom(words))).front();
}

} // namespace

class SweepPicturesTest : public QObject {
    Q_OBJECT
private slots:
    void aPeriodicSectionShowsItsPlacesAndChaosHasNone() {
        for (const auto& [gamma, period] :
             {std::pair(0.2, 1U), {0.28, 2U}, {0.29, 4U}, {0.37, 5U}, {0.5, 0U}}) {
            Setup setup = defaultSetup(loadModel("duffing"));
            setValue(setup, "gamma", gamma);
            const Chart chart = sweptPicture(setup, 1000, {{"section", "strobe"}, {"settle", "500"}});
            QCOMPARE(chart.marks.size(), period);
            QCOMPARE(chart.remark.plain(),
                     period > 0 ? "settles to period " + QString::number(period) : QString());
            QCOMPARE(chart.x.atLeast.has_value(), period > 0);
        }
    }

    void roundingErrorsAreNotSpreadIntoACloud() {
        // Van der Pol's limit cycle has the amplitude 2.0086 at mu = 1, whatever the start.
        const Setup setup = defaultSetup(
            readModel({"cycle", "[states]\nx = 1\nv = 0\n[equations]\nx = 'v'\nv = '(1 - x^2)*v - x'"}));
        const Chart plane = sweptPicture(setup, 100, {{"section", "x=0"}, {"settle", "50"}});
        COMPARE_NEAR(plane.x.atLeast.value().max, 2.0086, 1e-4);
        const Chart diagram = sweptPicture(
            setup, 100, {{"vary", "x=1:3:3"}, {"section", "peak:x"}, {"keep", "x"}, {"settle", "50"}});
        COMPARE_NEAR(diagram.y.atLeast.value().min, -2.0086, 1e-4);
    }

    void aMapExplainsItsGreyCells() {
        const Setup setup = defaultSetup(
            readModel({"runaway", "[parameters]\na = 1\n[states]\nx = 1\n[equations]\nx = 'a*x^2'"}));
        const Arguments words{{"vary", "a=0:1:3,x=0:1:3"}, {"measure", "final:x"}};
        QVERIFY(sweptPicture(setup, 0.5, words).remark.isEmpty());
        VERIFY_CONTAINS(sweptPicture(setup, 3, words).remark.plain(), "blew up");
    }

    void stabilitySaysThatItLeavesTheControllerOut() {
        Setup setup = defaultSetup(loadModel("cart-pole"));
        const Arguments words{{"vary", "l=0.2:0.4:2"}, {"measure", "stability"}};
        QVERIFY(sweptPicture(setup, 1, words).remark.isEmpty());
        setup.controller = designLqr(setup, lqrRequestOf(setup), {}).controller;
        const Chart chart = sweptPicture(setup, 1, words);
        QVERIFY(chart.series.at(0).y.at(0) > 0);
        VERIFY_CONTAINS(chart.remark.plain(), "without the controller");
    }

    void aHotCornerPutsTheColoursOnALogScale() {
        const Setup setup = defaultSetup(
            readModel({"growth", "[parameters]\na = 1\n[states]\nx = 1\n[equations]\nx = 'a*x'"}));
        const Arguments words{{"vary", "a=-1:1:21,x=0:1:11"}, {"measure", "final:x"}};
        QVERIFY(!sweptPicture(setup, 0.5, words).fields.at(0).value.logarithmic);
        const Axis colours = sweptPicture(setup, 8, words).fields.at(0).value;
        QVERIFY(colours.logarithmic && colours.floor > 0);
    }
};

OSCILLA_SUITE(SweepPicturesTest)
#include "sweep_pictures_test.moc"
