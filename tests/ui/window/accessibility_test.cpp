#include "core/io/experiment_file.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "tests/ui/window/controls.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QLabel>
#include <QMenuBar>
#include <QScrollArea>
#include <QTabBar>
#include <QTimer>
#include <QToolButton>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

/// Walks through every tab, sub-tab and dialog of the real window.
class AccessibilityTest : public QObject {
    Q_OBJECT

    static constexpr QSize smallScreen{1280, 720};

    QStringList faults_;
    int controlCount_ = 0;

    void require(bool holds, const QObject& control, const QString& lack) {
        const QString fault = describeControl(control) + ' ' + lack;
        if (!holds && !faults_.contains(fault))
            faults_ << fault;
    }

    static bool hasToolTip(const QWidget& control) {
        if (const auto* bar = qobject_cast<const QTabBar*>(&control))
            return std::ranges::none_of(std::views::iota(0, bar->count()),
                                        [&](int tab) { return bar->tabToolTip(tab).isEmpty(); });
        // Qt shows the parent's where a widget has none.
        return !control.toolTip().isEmpty() || !control.parentWidget()->toolTip().isEmpty();
    }

    static bool hasAccessibleName(const QWidget& control) {
        const auto* button = qobject_cast<const QAbstractButton*>(&control);
        return !control.accessibleName().isEmpty() || (button && button->text().size() > 1) ||
               std::ranges::count(control.window()->findChildren<QLabel*>(), &control, &QLabel::buddy) > 0;
    }

    static bool hasKeyboardRoute(const QWidget& control) {
        if (control.focusPolicy() & Qt::TabFocus)
            return true;
        const auto* tool = qobject_cast<const QToolButton*>(&control);
        if (tool && tool->defaultAction() && !tool->defaultAction()->shortcut().isEmpty())
            return true;
        // Tab reaches one button of a group, and the arrow keys the others.
        const auto* button = qobject_cast<const QAbstractButton*>(&control);
        return button && control.focusPolicy() != Qt::NoFocus && (button->group() || button->autoExclusive());
    }

    /// What lies in a scroll area may run past its lower edge, but not past its sides.
    static bool isWhole(const QWidget& control) {
        QRect area = control.rect();
        for (const QWidget* inner = &control; !inner->isWindow(); inner = inner->parentWidget()) {
            area.translate(inner->pos());
            const QWidget* outer = inner->parentWidget();
            if (qobject_cast<const QScrollArea*>(outer->parentWidget())) {
                area.setTop(0);
                area.setHeight(1);
            }
            if (!outer->rect().contains(area))
                return false;
        }
        if (qobject_cast<const QTabBar*>(&control))
            return control.width() >= control.sizeHint().width();
        return !qobject_cast<const QAbstractButton*>(&control) || control.minimumWidth() > 0 ||
               control.width() >= control.minimumSizeHint().width();
    }

    void inspect(QWidget& window) {
        window.resize(window.size().boundedTo(smallScreen));
        // A change of layout climbs one parent in each pass, and a scroll bar that appears starts another.
        for (int pass = 0; pass < 10; ++pass)
            QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        QTest::qWait(0);
        QTest::qWait(0);
        require(window.size().boundedTo(smallScreen) == window.size(), window, "is larger than the screen");
        for (const QWidget* control : controlsIn(window)) {
            ++controlCount_;
            require(hasToolTip(*control), *control, "has no tooltip");
            require(hasAccessibleName(*control), *control, "has no accessible name");
            require(hasKeyboardRoute(*control), *control, "has no keyboard route");
            require(isWhole(*control), *control, "is clipped");
        }
    }

    /// Inspects each page of each tab bar that is shown, except the bars that led here.
    void walk(QWidget& window, QList<QTabBar*> entered = {}) {
        inspect(window);
        QList<QTabBar*> bars = window.findChildren<QTabBar*>();
        bars.removeIf([&](QTabBar* bar) { return !bar->isVisible() || entered.contains(bar); });
        for (QTabBar* bar : bars) {
            for (int tab = 0; tab < bar->count(); ++tab) {
                bar->setCurrentIndex(tab);
                walk(window, entered + bars);
            }
        }
    }

    void inspectMenu(const QWidget& menu) {
        for (const QAction* action : menu.actions()) {
            if (action->menu())
                inspectMenu(*action->menu());
            else if (!action->objectName().isEmpty())
                require(action->toolTip() != action->iconText(), *action, "has no tooltip");
        }
    }

    static std::unique_ptr<MainWindow> shownWindow(const QString& model) {
        auto window = std::make_unique<MainWindow>(loadExperiment(model.toStdString()));
        window->resize(smallScreen);
        window->show();
        window->document().advance(50);
        return window;
    }

    void verifyNoFaults(int leastControls) {
        for (const QString& fault : faults_)
            qWarning("%s", qPrintable(fault));
        QCOMPARE(faults_.size(), 0);
        QVERIFY(controlCount_ >= leastControls);
    }

private slots:
    void init() {
        faults_.clear();
        controlCount_ = 0;
    }

    void cleanup() { Appearance::instance().apply(false, false); }

    void tabVisitsEveryControlOnce_data() {
        QTest::addColumn<int>("tab");
        for (int tab : {0, 2, 3, 4})
            QTest::addRow("tab %d", tab) << tab;
    }

    void tabVisitsEveryControlOnce() {
        QFETCH(int, tab);
        const auto window = shownWindow("cart-pole");
        QVERIFY(QTest::qWaitForWindowActive(window.get()));
        find<QTabWidget>(*window, "tabs").setCurrentIndex(tab);
        const QList<QWidget*> before = controlsIn(*window);
        QList<QWidget*> visited;
        do {
            visited << window->focusWidget();
            QTest::keyClick(window->focusWidget(), Qt::Key_Tab);
        } while (!visited.contains(window->focusWidget()));
        for (QWidget* control : before)
            if (control->isVisible() && control->isEnabled() && (control->focusPolicy() & Qt::TabFocus))
                require(visited.contains(control->focusProxy() ? control->focusProxy() : control), *control,
                        "is passed over");
        controlCount_ = static_cast<int>(visited.size());
        verifyNoFaults(30);
    }

    void everyTabIsUsable_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<bool>("presents");
        for (const char* model : {"mass-spring-damper", "three-springs", "quadrotor"})
            QTest::newRow(model) << model << false;
        for (const char* model : {"rotor", "duffing", "absorber"})
            QTest::addRow("%s, presented", model) << model << true;
    }

    void everyTabIsUsable() {
        QFETCH(QString, model);
        QFETCH(bool, presents);
        Appearance::instance().apply(false, presents);
        const auto window = shownWindow(model);
        inspectMenu(*window->menuBar());
        walk(*window);
        window->openFile(sourcePath("tests/data/measured/tracker-tabs.txt"));
        QTRY_VERIFY(find<QWidget>(*window, "dataViews").isVisible());
        walk(*window, {find<QTabWidget>(*window, "tabs").tabBar()});
        verifyNoFaults(200);
    }

    void theListOfIntegratorsToCompareIsUsable() {
        const auto window = shownWindow("rotor");
        find<QAbstractButton>(*window, "compare").click();
        walk(find<QWidget>(*window, "comparePopup"));
        verifyNoFaults(2);
    }

    void everyDialogIsUsable_data() {
        QTest::addColumn<QString>("action");
        for (const char* action :
             {"export-figure", "export-trajectory", "export-animation", "gallery", "manual"})
            QTest::newRow(action) << action;
    }

    void everyDialogIsUsable() {
        QFETCH(QString, action);
        const auto window = shownWindow("rotor");
        bool isDone = false;
        // From a timer, since some dialogs run an event loop of their own.
        QTimer::singleShot(0, window.get(), [&] {
            for (QWidget* dialog : QApplication::topLevelWidgets()) {
                if (dialog->isVisible() && dialog != window.get()) {
                    walk(*dialog);
                    dialog->close();
                }
            }
            isDone = true;
        });
        find<QAction>(*window, action).trigger();
        QTRY_VERIFY(isDone);
        verifyNoFaults(2);
    }
};

OSCILLA_SUITE(AccessibilityTest)
#include "accessibility_test.moc"
