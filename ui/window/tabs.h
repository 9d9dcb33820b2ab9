#pragma once

#include "ui/panels/tab.h"

namespace oscilla::ui {

struct TabKind {
    QString title;
    QString toolTip;
    QString manualPage;
    Tab* (*make)(Document&);
};

/// The window's tabs, from left to right. Each is built when it is first opened.
const std::vector<TabKind>& tabKinds();

} // namespace oscilla::ui
