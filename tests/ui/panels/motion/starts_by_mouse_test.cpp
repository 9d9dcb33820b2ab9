#include "core/io/experiment_file.h"
#include "core/simulation/starts/starts_frame.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/panels/motion/motion_tab.h"
#include "ui/panels/sidebar/sidebar.h"

#include <QMenu>
#include <QTemporaryDir>
#include <QToolButton>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

namespace {

struct OpenMotion {
    explicit OpenMotion(const std::string& id)
        : document(loadExperiment(id)), tab(document), sidebar(document) {
        tab.resize(1200, 700);
        tab.show();
        sidebar.show();
        QCoreApplication::processEvents();
    }

    ChartView& view(int position) const {
        return find<ChartView>(find<QWidget>(tab, QString("chart-%1").arg(position)));
    }
    const Series* series(int position, const QString& name) const {
        const std::vector<Series>& all = view(position).chart().series;
        const auto found = std::ranges::find(all, name, [](const Series& any) { return any.name.plain(); });
        return found == all.end() ? nullptr : &*found;
    }
    void pick(int position, const QString& action) const {
        QMenu& menu = *find<QToolButton>(view(position), "starts-menu").menu();
        menu.popup({});
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(&find<QAction>(menu, action)).center());
    }
    void zoomOut(int position, int notches) const {
        ChartView& chart = view(position);
        const QPointF at = chart.pixelOf({0, 0});
        QWheelEvent wheel(at, at, {}, {0, -120 * notches}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&chart, &wheel);
    }
    void runFor(double seconds) {
        document.setPlaying(false);
        document.reset();
        document.advance(std::lround(seconds / document.setup().dt));
    }
    QString exported() const {
        const QTemporaryDir folder;
        FigureDialog(document, tab).saveTo(folder.filePath("figure.svg").toStdString());
        return contentsOf(folder.filePath("figure.svg"));
    }

    Document document;
    MotionTab tab;
    Sidebar sidebar;
};

} // namespace

class StartsByMouseTest : public QObject {
    Q_OBJECT
private slots:
    void thePendulumsPortraitIsDrawnExportedAndUndone() {
        OpenMotion open("pendulum");
        typeInto(find<QWidget>(find<QWidget>(open.sidebar, "b"), "field"), "0");
        open.runFor(3);
        ChartView& plane = open.view(2);
        QTRY_VERIFY(open.series(2, "centre"));
        QVERIFY(!open.series(2, "saddle"));
        open.zoomOut(2, 6);
        QTRY_VERIFY(open.series(2, "saddle") && open.series(2, "separatrix"));
        // The field and the nullclines reach the edges of the new view.
        const Range across = *plane.shownChart().x.range;
        const double cell = (across.max - across.min) / 15;
        COMPARE_NEAR(plane.chart().arrows.back().at.x(), across.max - cell / 2, 1e-9);
        const std::vector<double>& still = open.series(2, "θ′ = 0")->x;
        COMPARE_NEAR(std::abs(still.front() - still.end()[-2]), across.max - across.min, cell / 50);

        QTest::mouseClick(&plane, Qt::LeftButton, {}, plane.pixelOf({0, 8}).toPoint());
        QTRY_COMPARE(open.document.setup().starts.size(), 1);
        COMPARE_NEAR(open.document.setup().starts[0].ranges[1].from, 8, 0.3);
        COMPARE_NEAR(plane.shownChart().x.range->max, across.max, cell / 50);
        QTRY_VERIFY(open.series(2, "orbits"));
        const std::vector<double> angles = open.series(2, "orbits")->x;
        QVERIFY(angles.front() < across.min && angles.end()[-2] > across.max);
        drag(plane, plane.pixelOf({0, -1}).toPoint(), plane.pixelOf({0, -9}).toPoint());
        QCOMPARE(open.document.frame()->starts->list->size(), 11);
        VERIFY_CONTAINS(open.exported(), "separatrix");

        open.pick(2, "wrap");
        QTRY_VERIFY(open.series(2, "orbits"));
        QVERIFY(
            std::ranges::none_of(open.series(2, "orbits")->x, [](double x) { return std::abs(x) > 3.1416; }));
        open.pick(2, "contours");
        QTRY_VERIFY(std::ranges::any_of(
            plane.chart().series, [](const Series& any) { return any.name.plain().startsWith("energy"); }));
        open.document.undo();
        QCOMPARE(open.document.setup().starts.size(), 1);
        QTest::mouseClick(&find<QWidget>(open.sidebar, "clear-starts"), Qt::LeftButton);
        QVERIFY(!open.document.frame()->starts && !find<QWidget>(open.sidebar, "starts").isVisible());
    }

    void undoKeepsTheViewAndAFarViewDrawsNoFalseLines() {
        OpenMotion open("pendulum");
        open.runFor(3);
        ChartView& plane = open.view(2);
        open.zoomOut(2, 6);
        const double right = plane.shownChart().x.range->max;
        drag(plane, plane.pixelOf({0, -1}).toPoint(), plane.pixelOf({0, -9}).toPoint());
        open.document.setPlaying(false);
        open.document.undo();
        QVERIFY(open.document.setup().starts.empty());
        COMPARE_NEAR(plane.shownChart().x.range->max, right, 0.01);
        open.zoomOut(2, 8);
        open.zoomOut(2, 8);
        QTRY_VERIFY(plane.chart().remark.plain().contains("zoom in"));
        QVERIFY(open.series(2, "θ′ = 0") && !open.series(2, "ω′ = 0"));
    }

    void aBlobShowsItsAreaAndControlPans() {
        OpenMotion open("pendulum");
        open.runFor(3);
        ChartView& plane = open.view(2);
        const QPoint middle = plane.pixelOf({0.5, 0}).toPoint();
        const auto dragWith = [&](Qt::KeyboardModifier key) {
            QTest::mousePress(&plane, Qt::LeftButton, key, middle);
            QTest::mouseMove(&plane, middle + QPoint(20, 0));
            QTest::mouseRelease(&plane, Qt::LeftButton, key, middle + QPoint(20, 0));
        };
        dragWith(Qt::ShiftModifier);
        open.runFor(5);
        QCOMPARE(plane.chart().marks.at(0).label.plain(), "area ×0.607"); // exp(-b t)
        dragWith(Qt::ControlModifier);
        QVERIFY(plane.isZoomed() && open.document.setup().starts.size() == 1);
    }

    void twinsComeWithTheirSlope() {
        OpenMotion open("double-pendulum");
        QTest::mouseClick(&open.view(2), Qt::LeftButton, {}, open.view(2).pixelOf({0, 0}).toPoint());
        QVERIFY(open.document.setup().starts.empty());
        open.pick(2, "twins-2");
        typeInto(find<QWidget>(open.sidebar, "twin-count"), "7");
        open.runFor(20);
        QCOMPARE(open.document.frame()->starts->list->size(), 7);
        COMPARE_NEAR(open.view(3).chart().series.at(0).y.front(), 1e-6, 1e-14);
        const QString figure = open.exported();
        QVERIFY(figure.contains("slope") && figure.contains("doubles") && figure.contains("7 starts"));
    }

    void lorenzTurnsUnderTheMouse() {
        OpenMotion open("lorenz");
        open.runFor(3);
        ChartView& box = open.view(1);
        const auto head = [&] {
            return QPointF(open.series(1, "y")->x.back(), open.series(1, "y")->y.back());
        };
        const QPointF before = head();
        pressAndMove(box, box.rect().center(), box.rect().center() + QPoint(100, 0));
        QVERIFY(head() != before);
        QTest::mouseRelease(&box, Qt::LeftButton, {}, box.rect().center() + QPoint(100, 0));
        QCOMPARE(open.document.charts().at(0), "phase-3d:+turn=-35:+tilt=15");
    }
};

OSCILLA_SUITE(StartsByMouseTest)
#include "starts_by_mouse_test.moc"
