#include "tests/ui/window/controls.h"

#include <QAbstractButton>

namespace oscilla::test {
namespace {

bool isStandardControl(const QWidget& widget) {
    return std::ranges::any_of(std::array{"QAbstractButton", "QComboBox", "QAbstractSpinBox", "QLineEdit",
                                          "QSlider", "QAbstractItemView", "QTextEdit", "QPlainTextEdit",
                                          "QTabBar"},
                               [&](const char* kind) { return widget.inherits(kind); });
}

} // namespace

QList<QWidget*> controlsIn(const QWidget& window) {
    QList<QWidget*> controls;
    for (QWidget* child : window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!child->isVisible() || child->isWindow())
            continue;
        const bool onlyHolds =
            child->inherits("QScrollArea") || child->inherits("QLabel") || child->focusProxy();
        if (isStandardControl(*child) || (child->focusPolicy() != Qt::NoFocus && !onlyHolds))
            controls << child;
        if (!isStandardControl(*child))
            controls << controlsIn(*child);
    }
    return controls;
}

QString describeControl(const QObject& control) {
    QStringList names;
    for (const QObject* object = &control; object; object = object->parent())
        if (!object->objectName().isEmpty() && !object->objectName().startsWith("qt_"))
            names.prepend(object->objectName());
    const auto* button = qobject_cast<const QAbstractButton*>(&control);
    return QString(control.metaObject()->className()).section("::", -1) +
           (button ? " '" + button->text() + "'" : QString()) + " in " + names.join('/');
}

} // namespace oscilla::test
