#include "core/io/experiment_file.h"
#include "core/model/bundled.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/window/controls.h"
#include "ui/charts/chart_view.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/value_slider.h"
#include "ui/window/experiment_files.h"
#include "ui/window/main_window.h"
#include "ui/window/tab_stack.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QScreen>
#include <QSlider>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

#include <map>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

class LayoutTest : public QObject {
    Q_OBJECT

    /// What a title bar and a task bar leave of 1280x720.
    static constexpr QSize projector{1280, 650};
    using Places = std::map<const QWidget*, QRect>;

    std::unique_ptr<MainWindow> window_;

    TabStack& tabs() { return find<TabStack>(*window_); }

    /// A change of layout climbs one parent in each pass.
    static void settle() {
        for (int pass = 0; pass < 3; ++pass) {
            QTest::qWait(0);
            for (int parent = 0; parent < 10; ++parent)
                QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        }
    }

    void openWindow(const char* model) {
        window_ = std::make_unique<MainWindow>(loadExperiment(model));
        window_->resize(projector);
        window_->show();
        QVERIFY(QTest::qWaitForWindowActive(window_.get()));
        window_->document().advance(50);
        settle();
    }

    void trigger(const char* action) {
        find<QAction>(*window_, action).trigger();
        settle();
    }

    template <class Kind>
    Places placesOf(const QWidget& root) {
        Places places;
        for (const QWidget* widget : root.findChildren<Kind*>())
            if (widget->isVisible())
                places[widget] = {widget->mapTo(window_.get(), QPoint()), widget->size()};
        return places;
    }

    Places panels() {
        Places places = placesOf<ChartView>(tabs());
        places.merge(placesOf<SceneView>(tabs()));
        return places;
    }

    void clickMaximise(const QWidget& panel) {
        QTest::mouseMove(window_->windowHandle(), QPoint(1, 1));
        QTest::mouseMove(window_->windowHandle(), panel.mapTo(window_.get(), panel.rect().center()));
        const auto& button = find<QAbstractButton>(panel, "maximise");
        QVERIFY2(button.isVisible(), qPrintable(describeControl(panel)));
        QTest::mouseClick(window_->windowHandle(), Qt::LeftButton, {},
                          button.mapTo(window_.get(), button.rect().center()));
        settle();
    }

    /// Calls `visit` on every page of every tab.
    void onEachPage(const std::function<void()>& visit) {
        for (int tab = 0; tab < tabs().count(); ++tab) {
            tabs().setCurrentIndex(tab);
            auto* pages = tabs().currentWidget()->findChild<QTabWidget*>();
            for (int page = 0; page < (pages ? pages->count() : 1); ++page) {
                if (pages)
                    pages->setCurrentIndex(page);
                settle();
                visit();
            }
        }
    }

    void openRecording() {
        window_->openFile(sourcePath("tests/data/measured/tracker-tabs.txt"));
        QTRY_VERIFY_WITH_TIMEOUT(find<QWidget>(*window_, "dataViews").isVisible(), 60'000);
    }

private slots:
    void cleanup() {
        window_.reset();
        Appearance::instance().apply(false, false);
    }

    void aSmallScreenGetsAMaximisedWindow() {
        MainWindow window(loadExperiment("rotor"));
        window.resize(window.screen()->availableSize());
        window.showWithinScreen();
        QVERIFY(window.isMaximized());
    }

    void everyTabFitsAProjector_data() {
        QTest::addColumn<bool>("presents");
        QTest::newRow("usual") << false;
        QTest::newRow("presented") << true;
    }

    void everyTabFitsAProjector() {
        QFETCH(bool, presents);
        Appearance::instance().apply(false, presents);
        openWindow("quadrotor");
        if (presents)
            trigger("show-sliders");
        openRecording();
        onEachPage([&] { QCOMPARE(window_->size(), projector); });
    }

    void everyPanelMaximisesAndReturns() {
        Appearance::instance().apply(false, false);
        openWindow("mass-spring-damper");
        QVERIFY(placesOf<QToolButton>(tabs()).count(&find<QToolButton>(tabs(), "maximise")) == 0);
        openRecording();
        int count = 0;
        onEachPage([&] {
            for (const auto& [panel, place] : panels()) {
                const Places before = panels();
                clickMaximise(*panel);
                QCOMPARE(panels().size(), 1u);
                QVERIFY2(panel->width() > 0.95 * tabs().width() && panel->height() > 0.7 * tabs().height(),
                         qPrintable(describeControl(*panel) +
                                    QString(" is %1x%2").arg(panel->width()).arg(panel->height())));
                clickMaximise(*panel);
                QCOMPARE(panels().size(), before.size());
                // A result that arrives meanwhile may take a line from the height.
                QCOMPARE(panel->width(), place.width());
                ++count;
            }
        });
        QVERIFY(count >= 20);
    }

    void aMaximisedPanelOutlastsChangesToTheOthers() {
        openWindow("rotor");
        const Places before = panels();
        auto& scene = find<SceneView>(*window_);
        scene.setFocus();
        QTest::mouseMove(window_->windowHandle(), QPoint(1, 1));
        QTest::keyClick(&scene, Qt::Key_M, Qt::ControlModifier);
        settle();
        QCOMPARE(panels().size(), 1u);
        QTest::keyClick(&scene, Qt::Key_Escape);
        settle();
        QVERIFY(panels() == before);

        clickMaximise(scene);
        for (const char* model : {"pendulum", "mobile-robot"}) {
            find<ExperimentFiles>(*window_).switchTo(model);
            settle();
            QCOMPARE(panels().size(), 1u);
        }
        clickMaximise(scene);
        QVERIFY(!find<QWidget>(*window_, "energy-bars").isVisible()); // This model has no energy.

        window_->document().setCharts({"positions", "phase"});
        settle();
        clickMaximise(find<ChartView>(find<QWidget>(*window_, "chart-2")));
        window_->document().setCharts({"positions"});
        settle();
        QVERIFY(scene.isVisible() && find<QWidget>(*window_, "chart-1").isVisible());
    }

    void theLayoutResets() {
        openWindow("mass-spring-damper");
        for (int tab = 0; tab < tabs().count(); ++tab) {
            tabs().setCurrentIndex(tab);
            settle();
            const Places first = placesOf<QSplitterHandle>(*window_);
            for (QSplitterHandle* handle : window_->findChildren<QSplitterHandle*>())
                if (handle->isVisible())
                    drag(*handle, handle->rect().center(), handle->rect().center() + QPoint(40, 40));
            settle();
            QVERIFY(placesOf<QSplitterHandle>(*window_) != first);
            trigger("show-sliders");
            trigger("maximise-panel");
            trigger("reset-layout");
            for (const auto& [handle, place] : first)
                QVERIFY2((placesOf<QSplitterHandle>(*window_)[handle].topLeft() - place.topLeft())
                                 .manhattanLength() <= 2,
                         qPrintable(describeControl(*handle)));
            QVERIFY(find<QAction>(*window_, "show-sliders").isChecked());
        }
    }

    void aPresentationEnlargesThePlotsAndKeepsTheName() {
        Appearance::instance().apply(false, false);
        openWindow("three-springs");
        const auto& view = find<ChartView>(find<QWidget>(*window_, "chart-1"));
        const auto plotSize = [&] {
            const Chart chart = view.shownChart();
            return view.pixelOf({chart.x.range->max, chart.y.range->min}) -
                   view.pixelOf({chart.x.range->min, chart.y.range->max});
        };
        const QPointF usual = plotSize();
        trigger("presentation");
        QVERIFY(plotSize().x() > 1.2 * usual.x());
        QVERIFY2(plotSize().y() > usual.y(),
                 qPrintable(QString("%1, from %2").arg(plotSize().y()).arg(usual.y())));
        const auto& model = find<QToolButton>(*window_, "model-button");
        QCOMPARE(model.toolButtonStyle(), Qt::ToolButtonTextBesideIcon);
        QCOMPARE(model.text(), "Three springs");

        QTest::mouseClick(&find<QAbstractButton>(*window_, "sliders-button"), Qt::LeftButton);
        QVERIFY(find<ValueSlider>(*window_, "k1").isVisible());
        trigger("presentation");
        QCOMPARE(plotSize(), usual);
    }

    void controlsStayInPlaceWhenTheModelOrPresetChanges() {
        Appearance::instance().apply(false, false);
        openWindow("rotor");
        const QWidget& bar = *find<QWidget>(*window_, "model-button").parentWidget();
        const auto& sidebar = find<QWidget>(*window_, "sidebar");
        const auto buttons = [&] {
            Places places = placesOf<QToolButton>(bar);
            places.erase(&find<QToolButton>(bar, "reset")); // It shows only while dt is changed.
            places.merge(placesOf<QComboBox>(bar));
            places.merge(placesOf<QSlider>(bar));
            places.merge(placesOf<QTabBar>(tabs()));
            return places;
        };
        const Places firstButtons = buttons();
        for (const BundledModel& bundled : bundledModels()) {
            find<ExperimentFiles>(*window_).switchTo(std::string(bundled.id));
            window_->document().setPlaying(false);
            settle();
            Places sliders;
            for (const Parameter& parameter : window_->document().model().parameters)
                sliders.merge(placesOf<QSlider>(find<ValueSlider>(sidebar, toQString(parameter.name))));
            auto& presets = find<QComboBox>(sidebar, "preset");
            for (int preset = 0; preset < presets.count(); ++preset) {
                presets.setCurrentIndex(preset);
                settle();
                const QByteArray where = (toQString(bundled.id) + ", " + presets.currentText()).toUtf8();
                QVERIFY2(buttons() == firstButtons, where);
                Places now = placesOf<QSlider>(sidebar);
                for (const auto& [slider, place] : sliders)
                    QVERIFY2(now[slider] == place, where);
            }
        }
    }

    void aTypedValueThatMatchesAPresetMovesNoSlider() {
        openWindow("rotor");
        auto& presets = find<QComboBox>(*window_, "preset");
        presets.setCurrentIndex(presets.findData("self-excited"));
        const Setup preset = window_->document().setup();
        presets.setCurrentIndex(0);
        window_->document().apply(SetDuration{preset.until});
        settle();
        const Places before = placesOf<QSlider>(*window_);
        typeInto(find<QLineEdit>(find<ValueSlider>(*window_, "J"), "field"), "0.3");
        settle();
        QCOMPARE(presets.currentData().toString(), "self-excited");
        QVERIFY(placesOf<QSlider>(*window_) == before);
    }
};

OSCILLA_SUITE(LayoutTest)
#include "layout_test.moc"
