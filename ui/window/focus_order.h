#pragma once

#include <QWidget>

namespace oscilla::ui {

/// The controls in `root` that Tab can reach now, in reading order. Qt's own order is that of their making,
/// which suits no window whose rows and tabs are made when they are first needed.
QList<QWidget*> focusOrderOf(QWidget& root);

} // namespace oscilla::ui
