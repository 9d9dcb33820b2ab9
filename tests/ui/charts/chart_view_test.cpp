#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/scale.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QSignalSpy>
#include <QWheelEvent>

using namespace oscilla::ui;
using namespace oscilla::test;

namespace {

Chart parabolaChart(const QString& id = "parabola") {
    Series series{.name = "height"};
    for (int x = 0; x <= 10; ++x) {
        series.x.push_back(x);
        series.y.push_back(x * x);
    }
    return {.id = id, .x = {.label = "t", .unit = "s"}, .y = {.unit = "m"}, .series = {series}};
}

void turnWheel(QWidget& view, QPointF at, Qt::KeyboardModifiers modifiers = {}, int notches = 1) {
    QWheelEvent event(at, view.mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, modifiers,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&view, &event);
}

void hoverAt(QWidget& view, QPointF at) {
    QMouseEvent event(QEvent::MouseMove, at, view.mapToGlobal(at), Qt::NoButton, Qt::NoButton, {});
    QApplication::sendEvent(&view, &event);
}

} // namespace

class ChartViewTest : public QObject {
    Q_OBJECT
    std::unique_ptr<ChartView> view_;

    Range shownX() const { return *view_->shownChart().x.range; }
    Range shownY() const { return *view_->shownChart().y.range; }

private slots:
    void init() {
        view_ = std::make_unique<ChartView>();
        view_->resize(500, 340);
        view_->setChart(parabolaChart());
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
    }

    void cleanup() { view_.reset(); }

    void hoverReadsTheNearestSample() {
        hoverAt(*view_, view_->pixelOf({3.2, 60}));
        QCOMPARE(view_->readout(), "t = 3 s\nheight = 9 m");
        hoverAt(*view_, {2, 2});
        QVERIFY(view_->readout().isEmpty());
    }

    void wheelZoomsAboutThePointer() {
        const QPointF fixed = view_->pixelOf({4, 16});
        turnWheel(*view_, fixed);
        COMPARE_NEAR(spanOf(shownX()), 8, 1e-9);
        COMPARE_NEAR(QLineF(view_->pixelOf({4, 16}), fixed).length(), 0, 1e-6);
        const Range y = shownY();
        turnWheel(*view_, fixed, Qt::ControlModifier);
        COMPARE_NEAR(spanOf(shownX()), 6.4, 1e-9);
        QVERIFY(shownY() == y);
    }

    void endlessZoomKeepsADrawableRange() {
        for (int turn = 0; turn < 500; ++turn) {
            turnWheel(*view_, {250, 150}, {}, turn < 30 ? 8 : -8);
            QVERIFY(spanOf(shownX()) > 0 && std::isfinite(spanOf(shownX())));
        }
        QVERIFY(spanOf(shownX()) > 1e307);
    }

    void theRestOfASeriesIsFetchedOnPanning() {
        Chart recent = parabolaChart();
        recent.series[0] = {.x = {9, 10}, .y = {81, 100}};
        view_->setChart(recent, [] { return parabolaChart().series; });
        QCOMPARE(view_->shownChart().series[0].x.size(), 2u);
        QTest::keyClick(view_.get(), Qt::Key_Left);
        QCOMPARE(view_->shownChart().series[0].x.size(), 11u);
    }

    void dragPansAndIsNoClick() {
        const QSignalSpy clicks(view_.get(), &ChartView::clicked);
        const QPointF before = view_->pixelOf({5, 25});
        drag(*view_, {200, 150}, {300, 100});
        COMPARE_NEAR(QLineF(view_->pixelOf({5, 25}), before + QPointF(100, -50)).length(), 0, 1e-6);
        QCOMPARE(clicks.size(), 0);
        QTest::mouseDClick(view_.get(), Qt::LeftButton, {}, {200, 150});
        QCOMPARE(view_->pixelOf({5, 25}), before);
    }

    void clickGivesTheValue() {
        const QSignalSpy clicks(view_.get(), &ChartView::clicked);
        QTest::mouseClick(view_.get(), Qt::LeftButton, {}, view_->pixelOf({7, 30}).toPoint());
        QCOMPARE(clicks.size(), 1);
        COMPARE_NEAR(clicks[0][0].toPointF().x(), 7, 0.03);
        COMPARE_NEAR(clicks[0][0].toPointF().y(), 30, 0.4);
    }

    void zoomLastsWhileTheKindStays() {
        QTest::keyClick(view_.get(), Qt::Key_Right);
        view_->setChart(parabolaChart());
        COMPARE_NEAR(shownX().min, 1, 1e-9);
        view_->setChart(parabolaChart("another"));
        QCOMPARE(shownX().min, 0);
    }

    void aReusedBackdropLeavesNoTrace() {
        Chart next = parabolaChart();
        next.series[0].y[5] = 80;
        const QImage first = view_->grab().toImage();
        view_->setChart(next);
        QVERIFY(view_->grab().toImage() != first);
        view_->setChart(parabolaChart());
        QVERIFY(view_->grab().toImage() == first);
    }

    void copiesImageAndVectors() {
        find<QAction>(*view_, "copyChart").trigger();
        QVERIFY(QApplication::clipboard()->image().width() >= 1000);
        QVERIFY(QApplication::clipboard()->mimeData()->data("image/svg+xml").contains("height"));
    }
};

OSCILLA_SUITE(ChartViewTest)
#include "chart_view_test.moc"
