#include "tests/ui/window/monkey.h"

#include "core/io/experiment_file.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/support/overflow.h"
#include "tests/ui/window/controls.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTest>
#include <QThread>
#include <QTimer>
#include <QWheelEvent>
#include <QWindow>

namespace oscilla::test {
namespace {

constexpr int actionsBetweenOverflows = 80;

const QStringList monkeyTexts{"0",      "1",     "-1",   "2",        "0.5",    "1/30", "3",   "40",
                              "1e-300", "1e300", "-1e9", "1e9",      "1e-9",   "1/0",  "nan", "0,5",
                              "",       "x",     "t",    "sin(t)/t", "<b>&%1", "\"",   "[",   "1,1,0,0"};
const QList<QKeyCombination> monkeyKeys{
    Qt::Key_Home,        Qt::Key_End,    Qt::Key_Left,     Qt::Key_Right,        Qt::Key_Up,
    Qt::Key_Down,        Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Space,        Qt::Key_Return,
    Qt::Key_Escape,      Qt::Key_Tab,    Qt::Key_Delete,   Qt::Key_Backspace,    Qt::Key_Plus,
    Qt::Key_Minus,       Qt::Key_D,      Qt::Key_F2,       Qt::CTRL | Qt::Key_A, Qt::CTRL | Qt::Key_Z,
    Qt::CTRL | Qt::Key_Y};

QList<QAction*> enabledActionsIn(const QWidget& menu) {
    QList<QAction*> actions;
    for (QAction* action : menu.actions()) {
        if (QMenu* inner = action->menu()) {
            emit inner->aboutToShow(); // Some menus fill only then.
            actions += enabledActionsIn(*inner);
        } else if (action->isEnabled() && !action->isSeparator()) {
            actions += action;
        }
    }
    return actions;
}

} // namespace

Monkey::Monkey(unsigned seed, const QDir& folder, bool traces)
    : random_(seed), folder_(folder), traces_(traces) {}

void Monkey::play(int actions) {
    actionsLeft_ = actions;
    nextOverflowAt_ = actions - below(std::min(actions, actionsBetweenOverflows) / 2 + 1);
    QTimer::singleShot(0, this, &Monkey::takeTurn);
    loop_.exec();
}

/// An action that opens a modal dialog returns only when a later one, in the dialog's own loop, closes it.
void Monkey::takeTurn() {
    QTimer::singleShot(1, this, &Monkey::takeTurn);
    const int level = thread()->loopLevel();
    if (!busyLoopLevels_.empty() && busyLoopLevels_.back() >= level)
        return;
    const bool isOutermost = busyLoopLevels_.empty();
    if (isOutermost && window_ && !window_->isVisible())
        window_.reset();
    busyLoopLevels_.push_back(level);
    if (actionsLeft_ == 0) {
        windUp();
    } else if (window_) {
        --actionsLeft_;
        act();
    } else {
        const std::string model(oneOf(bundledModels()).id);
        note("open a window on " + QString::fromStdString(model));
        window_ = std::make_unique<ui::MainWindow>(loadExperiment(model));
        window_->resize(1280, 720);
        window_->show();
        window_->document().setPlaying(true);
    }
    busyLoopLevels_.pop_back();
}

void Monkey::windUp() {
    if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    } else if (QWidget* dialog = QApplication::activeModalWidget()) {
        dialog->close();
    } else if (busyLoopLevels_.size() == 1) {
        window_.reset();
        loop_.quit();
    }
}

void Monkey::act() {
    QWidget& top = frontWindow();
    if (!QApplication::activePopupWidget() && !top.isActiveWindow())
        top.activateWindow();
    const bool isMain = &top == window_.get();
    const int chance = below(100);
    if (auto* files = qobject_cast<QFileDialog*>(&top)) {
        answerFileDialog(*files);
    } else if (isMain && actionsLeft_ <= nextOverflowAt_) {
        runToOverflow();
    } else if (chance < (isMain ? 1 : 12)) {
        note("close", &top);
        top.close();
    } else if (isMain && chance < 2) {
        closeMidExport();
    } else if (isMain && chance < 4) {
        const QString file = oneOf(folder_.entryList(QDir::Files));
        note("drop " + file);
        window_->openFile(folder_.filePath(file));
    } else if (isMain && chance < 5) {
        note("resize");
        top.resize(600 + below(900), 400 + below(500));
    } else if (isMain && chance < 9) {
        drawOnRig();
    } else if (isMain && chance < 20) {
        useMenu();
    } else if (isMain && chance < 28) {
        runErrand();
    } else if (chance < (isMain ? 34 : 26)) {
        const QKeyCombination key = oneOf(monkeyKeys);
        note("press " + QKeySequence(key).toString(), QApplication::focusWidget());
        sendKey(key);
    } else {
        useControl(top);
    }
}

void Monkey::note(const QString& action, const QObject* target) {
    history_ << (target ? action + ": " + describeControl(*target) : action);
    if (traces_)
        std::fprintf(stderr, "%s\n", qPrintable(history_.back()));
}

/// It never browses, so that it stays in its folder.
void Monkey::answerFileDialog(QFileDialog& dialog) {
    const QString suffix = oneOf(dialog.nameFilters()).section("*.", -1).chopped(1);
    const QString name = dialog.acceptMode() == QFileDialog::AcceptSave
                             ? QString("saved é %1.%2").arg(history_.size()).arg(suffix)
                             : oneOf(folder_.entryList(QDir::Files));
    const bool cancels = below(4) == 0;
    note(cancels ? "cancel" : "choose " + name, &dialog);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(folder_.filePath(name));
    static_cast<QDialog&>(dialog).done(cancels ? QDialog::Rejected : QDialog::Accepted);
}

/// A kind of control is drawn first, so that a long list of sliders does not take all the turns.
void Monkey::useControl(QWidget& top) {
    std::map<std::string, QList<QWidget*>> kinds;
    for (QWidget* control : controlsIn(top))
        if (control->isEnabled() && !control->visibleRegion().isEmpty())
            kinds[control->metaObject()->className()] << control;
    const QPointer<QWidget> control = kinds.empty() ? &top : oneOf(oneOf(kinds).second);
    const QRect area = control->visibleRegion().boundingRect();
    const QPoint at = pointIn(area);
    const bool takesText = control->testAttribute(Qt::WA_InputMethodEnabled);
    const int chance = below(100);
    if (takesText && chance < 70) {
        typeText(*control);
    } else if (chance < 50 || qobject_cast<QAbstractButton*>(control)) {
        note("click", control);
        sendMouse(QTest::MouseClick, control, at);
    } else if (chance < 55) {
        note("double-click", control);
        sendMouse(QTest::MouseDClick, control, at);
    } else if (chance < 60) {
        note("right-click", control);
        sendMouse(QTest::MouseClick, control, at, Qt::RightButton);
    } else if (chance < 67) {
        note("scroll", control);
        QWheelEvent wheel(at, control->mapToGlobal(at), {}, {0, 120 * (below(41) - 20)}, {},
                          below(2) ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(control, &wheel);
    } else if (chance < 80) {
        note("send to an end", control);
        control->setFocus();
        sendKey(below(2) ? Qt::Key_Home : Qt::Key_End);
    } else {
        note("drag", control);
        dragOver(*control, at, pointIn(area.adjusted(-60, -20, 60, 20)));
    }
}

void Monkey::useMenu() {
    QAction* action = oneOf(enabledActionsIn(*window_->menuBar()));
    note("choose " + action->text());
    action->trigger();
}

/// A few strokes in a row, since chance would leave the canvas before anything is joined.
void Monkey::drawOnRig() {
    note("draw on a rig");
    if (!window_->document().model().rig)
        return window_->findChild<QAction*>("new-rig")->trigger();
    window_->findChild<QTabWidget*>("tabs")->setCurrentIndex(6);
    const QPointer<QWidget> canvas = window_->findChild<QWidget*>("rigCanvas");
    const auto tools = window_->findChildren<QAbstractButton*>(QRegularExpression("^rigTool"));
    const auto place = [&] { return canvas->rect().center() + QPoint(below(5) - 2, below(5) - 2) * 40; };
    for (int stroke = 0; stroke < 6 && canvas && canvas->isVisible(); ++stroke) {
        oneOf(tools)->click();
        const QPoint from = place();
        dragOver(*canvas, from, place());
    }
}

void Monkey::closeMidExport() {
    note("close during an export");
    window_->document().apply(SetDuration{1e4});
    window_->findChild<QAction*>("export-trajectory")->trigger();
    const QPointer<QWidget> dialog = QApplication::activeModalWidget();
    if (!dialog)
        return;
    dialog->findChild<QLineEdit*>("path")->setText(
        folder_.filePath(QString("long %1.npz").arg(history_.size())));
    dialog->findChild<QPushButton*>("export")->click();
    QThread::msleep(static_cast<unsigned long>(below(20)));
    if (below(2))
        dialog->close();
    else
        window_.reset();
}

/// Chance alone does not get there. A run lives for a second or two between the actions that restart it, and
/// an unstable method needs thousands of ticks to overflow, with paintings on the way.
void Monkey::runToOverflow() {
    note("run to overflow");
    nextOverflowAt_ = actionsLeft_ - actionsBetweenOverflows;
    ui::Document& document = window_->document();
    Setup setup = overflowingSetup(loadModel(std::string(oneOf(bundledModels()).id)));
    setup.lanes.resize(static_cast<std::size_t>(1 + below(3)), {.method = "rk4"});
    if (setup.lanes.size() > 2)
        setup.lanes[2].method = "heun";
    document.restart(std::move(setup), "run to overflow");
    for (int stride = 1 + below(8); stride < 600; stride *= 2) {
        document.advance(stride);
        window_->grab();
        largestStatePainted_ = std::max(largestStatePainted_, largestStateIn(*document.frame()));
    }
}

void Monkey::sendMouse(int action, QWidget* widget, QPoint at, Qt::MouseButton button) {
    if (!widget || !widget->isVisible())
        return;
    confinePaths();
    QWindow* top = widget->window()->windowHandle();
    // QTest warns of a place outside the window, and takes (0, 0) for the middle.
    const QPoint place = widget->mapTo(widget->window(), at);
    QTest::mouseEvent(
        static_cast<QTest::MouseAction>(action), top, button, {},
        {std::clamp(place.x(), 1, top->width() - 1), std::clamp(place.y(), 1, top->height() - 1)});
}

void Monkey::sendKey(QKeyCombination key) {
    confinePaths();
    const QWidget* top = QApplication::activePopupWidget();
    top = top ? top : QApplication::activeWindow();
    if (top && !qobject_cast<const QFileDialog*>(top))
        QTest::keyClick(top->windowHandle(), key.key(), key.keyboardModifiers());
}

/// Now and then a key comes in the middle, such as Undo while a slider is held.
void Monkey::dragOver(QWidget& widget, QPoint from, QPoint to) {
    const QPointer<QWidget> top = widget.window();
    from = widget.mapTo(top, from);
    to = widget.mapTo(top, to);
    sendMouse(QTest::MousePress, top, from);
    sendMouse(QTest::MouseMove, top, (from + to) / 2, Qt::NoButton);
    if (below(6) == 0)
        sendKey(oneOf(monkeyKeys));
    sendMouse(QTest::MouseMove, top, to, Qt::NoButton);
    sendMouse(QTest::MouseRelease, top ? top.data() : window_.get(), to);
}

void Monkey::typeText(QWidget& field) {
    const QString text = oneOf(monkeyTexts);
    note("type '" + text + "'", &field);
    field.setFocus();
    const bool isEditor = qobject_cast<QPlainTextEdit*>(&field) != nullptr;
    if (!isEditor)
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    if (!isEditor)
        sendKey(below(4) ? Qt::Key_Return : Qt::Key_Tab);
}

/// Whatever was typed into a field for a file's name, the next click or key finds a name in the folder.
void Monkey::confinePaths() {
    for (QLineEdit* field : window_->findChildren<QLineEdit*>("path"))
        if (QFileInfo(field->text()).path() != folder_.path() || field->text().endsWith('.'))
            field->setText(folder_.filePath("typed.csv"));
}

QWidget& Monkey::frontWindow() {
    if (QWidget* popup = QApplication::activePopupWidget())
        return *popup;
    if (QWidget* dialog = QApplication::activeModalWidget())
        return *dialog;
    QList<QWidget*> windows{window_.get()};
    for (QWidget* child : window_->findChildren<QWidget*>())
        if (child->isWindow() && child->isVisible() && child->windowType() != Qt::ToolTip)
            windows << child;
    return *oneOf(windows);
}

QPoint Monkey::pointIn(const QRect& area) {
    return area.topLeft() + QPoint{below(std::max(area.width(), 1)), below(std::max(area.height(), 1))};
}

} // namespace oscilla::test
