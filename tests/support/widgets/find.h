#pragma once

#include <QWidget>

namespace oscilla::test {

[[noreturn]] void failToFind(const QString& objectName);

/// The child with this object name. A missing one ends the test program.
template <class Child>
Child& find(const QObject& parent, const QString& objectName = {}) {
    auto* child = parent.findChild<Child*>(objectName);
    if (!child)
        failToFind(objectName);
    return *child;
}

/// Presses at `from`, moves in a few steps, and stays pressed at `to`.
void pressAndMove(QWidget& widget, QPoint from, QPoint to);
void drag(QWidget& widget, QPoint from, QPoint to);
/// Selects all of a text field, types over it, and presses Enter.
void typeInto(QWidget& field, const QString& text);

} // namespace oscilla::test
