#pragma once

#include "ui/panels/tab.h"

#include <QTabWidget>

namespace oscilla::ui {

class PanelArea;

/// The window's tabs. Each is built when it is first opened, which keeps the launch quick.
class TabStack : public QTabWidget {
    Q_OBJECT
public:
    explicit TabStack(Document& document, QWidget* parent = nullptr);

    Tab& current() { return tabAt(currentIndex()); }
    /// Brings the tab with this title to the front.
    Tab& open(const QString& title);

    /// Those of the tab in front.
    PanelArea& panels();
    /// Gives the panels of every tab their first sizes.
    void resetLayout();

private:
    Tab& tabAt(int index);

    Document& document_;
};

} // namespace oscilla::ui
