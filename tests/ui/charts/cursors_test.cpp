#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/options/frequency_unit.h"

#include <QToolButton>

#include <numbers>

using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

// With ω = 5 and ζ = 0.06 the damped frequency is 4.991 rad/s, and a period 1.2589 s.
const double ringingOmega = 5 * std::sqrt(1 - 0.06 * 0.06);

double ringingAt(double t) {
    return 3 + std::exp(-0.3 * t) * std::sin(ringingOmega * t);
}

double ringingCrest(int number) {
    return (std::acos(0.06) + 2 * std::numbers::pi * number) / ringingOmega;
}

Chart ringingChart() {
    Chart chart{.x = {.label = RichText::symbol("t"), .unit = "s"},
                .series = {{.name = "x"}, {.name = "steady"}}};
    for (int n = 0; n <= 250; ++n) {
        const double t = 0.04 * n;
        for (Series& series : chart.series)
            series.x.push_back(t);
        chart.series[0].y.push_back(ringingAt(t));
        chart.series[1].y.push_back(std::sin(2 * std::numbers::pi * t));
    }
    return chart;
}

} // namespace

class CursorsTest : public QObject {
    Q_OBJECT
    std::unique_ptr<ChartView> view_;

    QPoint pixelOfCrest(int number) const {
        return view_->pixelOf({ringingCrest(number), ringingAt(ringingCrest(number))}).toPoint();
    }

private slots:
    void init() {
        view_ = std::make_unique<ChartView>();
        view_->resize(700, 400);
        view_->setChart(ringingChart());
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
        find<QToolButton>(*view_, "measure").click();
    }

    void cleanup() {
        view_.reset();
        FrequencyChoice::instance().choose({});
    }

    void theyStartOnCrestsAndGiveTheClosedForm() {
        // Over three periods the amplitude falls by exp(0.3 × 3.7767).
        QCOMPARE(view_->cursorReading(),
                 "x\nΔt = 3.777 s, 3 cycles\nω = 4.991 rad/s\nA₁/A₂ = 3.105, ζ = 0.06");
        FrequencyChoice::instance().choose({.hertz = true});
        VERIFY_CONTAINS(view_->cursorReading(), "f = 0.7943 Hz");
        QVERIFY(view_->shownChart().cursors);
    }

    void aDraggedCursorSnapsToAPeak() {
        drag(*view_, pixelOfCrest(3), pixelOfCrest(5) + QPoint(7, -9));
        VERIFY_CONTAINS(view_->cursorReading(), "Δt = 6.295 s, 5 cycles");
        VERIFY_CONTAINS(view_->cursorReading(), "ζ = 0.06");
        QVERIFY(!view_->isZoomed());
        QTest::mouseClick(view_.get(), Qt::LeftButton, Qt::ShiftModifier, pixelOfCrest(5) + QPoint(15, 0));
        QVERIFY(!view_->cursorReading().contains("ζ"));
    }

    void keysMoveThemByPeaksAndCurves() {
        QTest::keyClick(view_.get(), Qt::Key_Left);
        QTest::keyClick(view_.get(), Qt::Key_1);
        QTest::keyClick(view_.get(), Qt::Key_Right);
        QTest::keyClick(view_.get(), Qt::Key_Right);
        VERIFY_CONTAINS(view_->cursorReading(), "Δt = 1.888 s, 1.5 cycles\nω = 4.991 rad/s");
        QTest::keyClick(view_.get(), Qt::Key_Down);
        QCOMPARE(view_->cursorReading(), "steady\nΔt = 3 s, 3 cycles\nω = 6.283 rad/s\nA₁/A₂ = 1, ζ = 0");
        QTest::keyClick(view_.get(), Qt::Key_Escape);
        QVERIFY(view_->cursorReading().isEmpty());
    }

    void onAnotherAxisTheyTakeTheHighestPeaks() {
        view_->setChart({.id = "peaks",
                         .x = {.label = "f", .unit = "Hz"},
                         .series = {{.x = {0, 1, 2, 3, 4, 5, 6}, .y = {0, 6, 0, 1, 0, 2, 0}}}});
        VERIFY_CONTAINS(view_->cursorReading(), "Δf = 4 Hz");
        VERIFY_CONTAINS(view_->cursorReading(), "ratio 3");
    }
};

OSCILLA_SUITE(CursorsTest)
#include "cursors_test.moc"
