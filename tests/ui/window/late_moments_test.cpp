#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/widgets/value_slider.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

/// The run goes on while its user reads and looks for things, so most actions come late.
class LateMomentsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MainWindow> window_;

    Document& document() { return window_->document(); }
    void openAt(const char* model, double time) {
        window_ = std::make_unique<MainWindow>(loadExperiment(model));
        window_->resize(1280, 720);
        window_->show();
        QVERIFY(QTest::qWaitForWindowActive(window_.get()));
        document().advance(std::lround(time / document().setup().dt));
    }
    FigureDialog& openFigure() {
        find<QAction>(*window_, "export-figure").trigger();
        return find<FigureDialog>(*window_);
    }
    static Chart firstChartOf(const FigureDialog& dialog) {
        return std::get<Chart>(dialog.figure().panels.at(1));
    }

private slots:
    void cleanup() { window_.reset(); }

    void aFigureOfAPassingMomentShowsTheRunFromItsStart() {
        openAt("bouncing-ball", 20);
        document().apply(SetValue{"e", 0.5});
        document().advance(200);
        document().setPlaying(true);
        FigureDialog& dialog = openFigure();
        QTRY_COMPARE_WITH_TIMEOUT(dialog.figure().panels.size(), 4, 60'000);
        const Chart chart = firstChartOf(dialog);
        QVERIFY((chart.x.range == Range{0, 6}));
        // A drop from 1 m rebounds to e² m, between the first impact at 0.45 s and the second at 0.90 s.
        const Series& height = chart.series.front();
        double peak = 0;
        for (std::size_t i = 0; i < height.x.size(); ++i)
            peak = height.x[i] > 0.46 ? std::max(peak, height.y[i]) : peak;
        COMPARE_NEAR(peak, 0.25, 1e-4);

        QTest::keyClick(&find<QComboBox>(dialog, "time"), Qt::Key_Down);
        QVERIFY(firstChartOf(dialog).x.range->max >= 21);
    }

    void aFigureOfAPausedRunIsAsOnScreen() {
        openAt("bouncing-ball", 21);
        QVERIFY(firstChartOf(openFigure()).x.range->min >= 15);
    }

    void aRunAtRestOffersToStartAgain() {
        openAt("bouncing-ball", 3);
        auto& offer = find<QAbstractButton>(*window_, "start-again");
        QVERIFY(!offer.isVisible());
        document().advance(600);
        QVERIFY(offer.isVisible());
        QTest::mouseClick(&offer, Qt::LeftButton);
        QCOMPARE(document().frame()->time, 0.0);
        QVERIFY(!offer.isVisible());

        openAt("three-springs", 100);
        QVERIFY(!find<QAbstractButton>(*window_, "start-again").isVisible());
    }

    void aSecondTypedValueReplacesTheFirst() {
        openAt("mass-spring-damper", 0);
        auto& slider = find<ValueSlider>(*window_, "c");
        auto& field = find<QLineEdit>(slider, "field");
        for (const bool clicksFirst : {true, true, false}) {
            if (clicksFirst)
                QTest::mouseClick(&field, Qt::LeftButton, {}, {5, 5});
            QCoreApplication::processEvents();
            const double next = slider.value() + 1;
            QTest::keyClicks(&field, QString::number(next));
            QTest::keyClick(&field, Qt::Key_Return);
            QCOMPARE(slider.value(), next);
        }
    }
};

OSCILLA_SUITE(LateMomentsTest)
#include "late_moments_test.moc"
