#include "tests/support/widgets/find.h"

#include <QTest>

namespace oscilla::test {

void failToFind(const QString& objectName) {
    qFatal("No widget is named '%s'", qPrintable(objectName));
}

void pressAndMove(QWidget& widget, QPoint from, QPoint to) {
    constexpr int moves = 5;
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    for (int move = 1; move <= moves; ++move)
        QTest::mouseMove(&widget, from + (to - from) * move / moves);
}

void drag(QWidget& widget, QPoint from, QPoint to) {
    pressAndMove(widget, from, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

void typeInto(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

} // namespace oscilla::test
