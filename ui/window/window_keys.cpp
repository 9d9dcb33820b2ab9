#include "ui/window/window_keys.h"

#include <QApplication>
#include <QFocusEvent>
#include <QKeyEvent>
#include <QWidget>

namespace oscilla::ui {
namespace {

bool isOneLineField(const QWidget& widget) {
    return widget.inherits("QLineEdit") || widget.inherits("QAbstractSpinBox") ||
           widget.property("editable").toBool();
}

} // namespace

WindowKeys::WindowKeys(Document& document, QWidget& window) : QObject(&window), document_(document) {
    qApp->installEventFilter(this);
}

bool WindowKeys::eventFilter(QObject* target, QEvent* event) {
    const auto* widget = qobject_cast<QWidget*>(target);
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        usesMouse_ = true;
        hasEntered_ = false;
        return false;
    case QEvent::FocusIn:
        if (const auto reason = static_cast<QFocusEvent*>(event)->reason();
            reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason)
            usesMouse_ = hasEntered_ = false;
        return false;
    case QEvent::KeyPress:
        return widget && widget->window() == parent() && takesPress(*widget, *static_cast<QKeyEvent*>(event));
    case QEvent::ShortcutOverride:
        return widget && widget->window() == parent() &&
               overrulesField(*widget, *static_cast<QKeyEvent*>(event));
    default: return false;
    }
}

/// A key that a control ignores comes here again for each parent, and last for the window.
bool WindowKeys::takesPress(const QWidget& widget, const QKeyEvent& key) {
    const bool isField = isOneLineField(widget);
    if (key.key() != Qt::Key_Space) {
        if (isField && key.key() != Qt::Key_Control && key.key() != Qt::Key_Shift)
            hasEntered_ = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
        return false;
    }
    const bool plays =
        isField ? hasEntered_ : widget.isWindow() || (usesMouse_ && !widget.inherits("QPlainTextEdit"));
    if (plays && !key.isAutoRepeat())
        document_.setPlaying(!document_.isPlaying());
    return plays;
}

/// On X11 a field claims Ctrl+D, Ctrl+E and Ctrl+K for editing, as Emacs has them. Once its value is entered,
/// Undo belongs to the run again.
bool WindowKeys::overrulesField(const QWidget& widget, const QKeyEvent& key) const {
    if (key.modifiers() == Qt::ControlModifier &&
        (key.key() == Qt::Key_D || key.key() == Qt::Key_E || key.key() == Qt::Key_K))
        return true;
    return hasEntered_ && isOneLineField(widget) &&
           (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo));
}

} // namespace oscilla::ui
