#pragma once

#include <QWidget>

namespace oscilla::test {

/// All that is shown in one window and takes the mouse or the keyboard. The inner parts of Qt's own controls,
/// such as the field of a spin box, are left out.
QList<QWidget*> controlsIn(const QWidget& window);

/// The class, and the object names from the window down: "QSlider in tabs/k1/slider".
QString describeControl(const QObject& control);

} // namespace oscilla::test
