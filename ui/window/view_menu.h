#pragma once

#include <QMenu>

class QTabWidget;

namespace oscilla::ui {

/// Gives the application the theme that was chosen last.
void applyRememberedTheme();

/// The View menu: tabs, sliders, theme, presentation and full screen.
class ViewMenu : public QMenu {
    Q_OBJECT
public:
    ViewMenu(QWidget& window, QTabWidget& tabs, QWidget& sidebar);
};

} // namespace oscilla::ui
