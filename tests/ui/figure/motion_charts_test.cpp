#include "core/io/experiment_file.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/suite.h"
#include "ui/charts/chart_painter.h"
#include "ui/charts/picture.h"
#include "ui/charts/view_fit.h"
#include "ui/document/document.h"
#include "ui/figure/motion/motion_charts.h"
#include "ui/figure/motion/traces.h"

using namespace oscilla;
using namespace oscilla::ui;

namespace {

Chart motionChart(const Frame& frame, const char* id, std::vector<std::string> arguments = {}) {
    return chartKindNamed(id).make({frame.setup, &frame, std::move(arguments)}).front();
}

const Series& seriesNamed(const Chart& chart, const QString& name) {
    static const Series none;
    const auto found = std::ranges::find(chart.series, name, [](const Series& s) { return s.name.plain(); });
    return found == chart.series.end() ? none : *found;
}

Experiment cosineExperiment(const char* lanes = "rk4") {
    Experiment experiment =
        defaultExperiment(readModel({"cosine", "[states]\nx = 1\nv = 0\n[equations]\nx = 'v'\nv = '-x'\n"}));
    experiment.setup.lanes = parseLanes(lanes, {}, {});
    experiment.setup.until = 10;
    return experiment;
}

} // namespace

class MotionChartsTest : public QObject {
    Q_OBJECT
private slots:
    void curvesAreTheMotion() {
        const Frame frame = replayToFrame(cosineExperiment());
        const Series excursion = motionChart(frame, "excursions").series.front();
        QCOMPARE(excursion.x.back(), 10);
        for (std::size_t i = 0; i < excursion.x.size(); ++i)
            COMPARE_NEAR(excursion.y[i], std::cos(excursion.x[i]) - 1, 1e-8);
        const Chart phase = motionChart(frame, "phase", {"v", "x"});
        COMPARE_NEAR(phase.series.front().x.back(), -std::sin(10.0), 1e-8);
        QVERIFY(!phase.arrows.empty());
        QVERIFY(!motionChart(frame, "energy-error").notice.isEmpty());
    }

    void theLegendTellsOfNumericalDamping() {
        const Frame frame = replayToFrame(presetExperiment(loadModel("three-springs"), "numerical-damping"));
        const Chart chart = motionChart(frame, "energy-error");
        QCOMPARE(seriesNamed(chart, "Implicit Euler").reading.plain(), "99.88 %");
        QCOMPARE(seriesNamed(chart, "RK4").reading.plain(), "0.089 %");
        QVERIFY(seriesNamed(chart, "Implicit midpoint").y.back() < 1e-13);
        QVERIFY(fittedView(chart).y.min < -17 && fittedView(chart).y.max > 0);
    }

    void aBodyKeepsItsColour() {
        const Frame frame = replayToFrame(loadExperiment("three-springs"));
        QVERIFY(seriesNamed(motionChart(frame, "positions"), "d₂").ink == Ink::body(1));
        QVERIFY(seriesNamed(motionChart(frame, "velocities"), "v₂").ink == Ink::body(1));
        const Chart bars = motionChart(frame, "energy-bars");
        COMPARE_NEAR(bars.bars[0].value + bars.bars[1].value, 135, 0.2);
    }

    void theTimeAxisSteps() {
        Document document(cosineExperiment());
        std::vector<double> starts;
        for (int second = 0; second < 24; ++second) {
            document.advance(100);
            const Range window = *motionChart(*document.frame(), "positions").x.range;
            QCOMPARE(spanOf(window), 10);
            if (starts.empty() || starts.back() != window.min)
                starts.push_back(window.min);
        }
        QCOMPARE(starts, (std::vector<double>{0, 5, 10, 15}));
        COMPARE_NEAR(motionChart(*document.frame(), "positions").series[0].x.front(), 15, 0.02);
        QCOMPARE(motionChart(withWholeHistory(*document.frame()), "positions").series[0].x.front(), 0);
    }

    void aLongPortraitStaysOnItsOrbit() {
        Experiment experiment = cosineExperiment();
        for (const double until : {1000, 20'000}) {
            experiment.setup.until = until;
            const Chart chart = motionChart(replayToFrame(experiment), "phase");
            const Series& orbit = seriesNamed(chart, "v");
            QCOMPARE(chart.remark.isEmpty(), until == 1000);
            QVERIFY(orbit.x.size() > 10'000);
            for (std::size_t i = 1; i < orbit.x.size(); ++i)
                COMPARE_NEAR(std::hypot(orbit.x[i] + orbit.x[i - 1], orbit.y[i] + orbit.y[i - 1]) / 2, 1,
                             0.04);
        }
    }

    void whatIsNotThePresentIsFaint() {
        Document document(cosineExperiment());
        document.advance(600);
        document.pin();
        document.seek(2);
        document.advance();
        const Chart chart = motionChart(*document.frame(), "positions");
        COMPARE_NEAR(seriesNamed(chart, "x").x.back(), 2, 1e-9);
        for (const char* name : {"x (later)", "x (pinned)"}) {
            QVERIFY2(seriesNamed(chart, name).faint, name);
            COMPARE_NEAR(seriesNamed(chart, name).x.back(), 6, 1e-9);
        }
        COMPARE_NEAR(*chart.marks.front().x, 2, 1e-9);
    }

    void theFutureIsInView() {
        Document document(cosineExperiment());
        document.advance(800);
        document.beginGesture(Document::Gesture::Slider);
        document.apply(SetValue{"x", 2});
        const auto reach = [&] {
            return document.frame()->future.empty() ? 0 : document.frame()->future.front().time;
        };
        QTRY_VERIFY_WITH_TIMEOUT(reach() > 17, 60000);
        const Chart chart = motionChart(*document.frame(), "positions");
        QVERIFY(seriesNamed(chart, "x (ahead)").faint);
        QVERIFY(chart.x.range->min <= 8 && chart.x.range->max >= seriesNamed(chart, "x (ahead)").x.back());
    }

    void aLaneThatBlowsUpLeavesTheOthersVisible() {
        Experiment experiment = cosineExperiment("euler,implicit-midpoint");
        experiment.setup.dt = 10;
        experiment.setup.until = 4000;
        const Chart chart = motionChart(replayToFrame(experiment), "series", {"x"});
        VERIFY_CONTAINS(chart.marks.at(0).label.plain(), "stopped");
        QVERIFY(fittedView(chart).y.max < 1.5);
        const Chart strips = motionChart(replayToFrame(experiment), "positions");
        VERIFY_CONTAINS(strips.strips.at(0).detail.plain(), "overflowed");
        QVERIFY(fittedView(strips).y.max < 1.5);
    }

    void aRunawayNeitherSqueezesNorStreaksTheOthers() {
        Experiment experiment = loadExperiment("three-springs");
        experiment.setup.lanes = parseLanes("implicit-midpoint,euler", {}, {});
        experiment.setup.until = 60;
        const Frame frame = replayToFrame(experiment);
        QVERIFY(frame.lanes[1].ledger.error > 1e40);
        const Range decades = fittedView(motionChart(frame, "energy-error")).y;
        QVERIFY(decades.min < -17 && decades.max > 6 && decades.max < 8);

        const Chart energy = motionChart(frame, "energy");
        COMPARE_NEAR(fittedView(energy).y.max, 2 * 135, 20);
        QVERIFY(!seriesNamed(energy, "Euler").faint);

        Chart chart = motionChart(frame, "series", {"d1"});
        const auto laterPart = [&] {
            const QRectF page(0, 0, 400, 300);
            return imageOf({page.size(),
                            96,
                            Qt::white,
                            {},
                            [&](QPainter& painter) { paintChart(painter, page, chart, Theme::standard()); }})
                .copy(150, 0, 250, 300);
        };
        const QImage withRunaway = laterPart();
        std::ranges::fill(chart.series.at(1).y, std::nan(""));
        QCOMPARE(withRunaway, laterPart());
    }

    void aLaneAloneIsFollowedToItsBlowUp() {
        Experiment experiment = loadExperiment("three-springs");
        experiment.setup.lanes = parseLanes("euler", {}, {});
        experiment.setup.until = 60;
        QVERIFY(fittedView(motionChart(replayToFrame(experiment), "energy-error")).y.max > 40);
    }

    void physicalGrowthIsNoRunaway() {
        Experiment experiment = defaultExperiment(
            readModel({"growth", "[states]\nx = 1\nv = 0\n[equations]\nx = 'v'\nv = '0.5*v - x'\n"
                                 "[energy]\nkinetic = 'v^2/2'\npotential = 'x^2/2'\n"}));
        experiment.setup.lanes = parseLanes("rk4:dt=0.05,implicit-euler", {}, {});
        experiment.setup.dt = 1;
        experiment.setup.until = 60;
        const Frame frame = replayToFrame(experiment);
        QVERIFY(std::abs(frame.lanes[1].state[0]) < 1);
        // The amplitude is exp(t/4), or 3 million at the end.
        QVERIFY(spanOf(fittedView(motionChart(frame, "series", {"x"})).y) > 1e6);
    }

    void onlyWhatSwingsGetsRoomBelowZero() {
        const Document document(loadExperiment("three-springs"));
        QCOMPARE(earlyRange(*document.frame(), {"d1"})->max, 3);
        QCOMPARE(earlyRange(*document.frame(), {"d2"})->min, -0.1);
        QCOMPARE(earlyRange(*document.frame(), {"energy"})->min, 0);
    }

    void aLargeModelShowsAFewStatesAndSaysSo() {
        Experiment experiment = loadExperiment("chain");
        setValue(experiment.setup, "N", 100);
        experiment.end = 3 * experiment.setup.dt;
        const Frame frame = replayToFrame(experiment);
        QCOMPARE(motionChart(frame, "positions").remark.plain(), "4 of 100 shown");
        for (const std::string& id : motionChartsFor(*frame.setup.model))
            QVERIFY(!chartKindNamed(id)
                         .make({.setup = frame.setup, .frame = &frame, .experiment = &experiment})
                         .front()
                         .title.isEmpty());
    }
};

OSCILLA_SUITE(MotionChartsTest)
#include "motion_charts_test.moc"
