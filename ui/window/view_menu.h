#pragma once

#include <QMenu>

namespace oscilla::ui {

class Workspace;

/// Gives the application the theme and the unit of frequency that were chosen last.
void applyRememberedTheme();

/// The View menu: tabs, layout, theme, presentation and full screen.
class ViewMenu : public QMenu {
    Q_OBJECT
public:
    ViewMenu(QWidget& window, Workspace& workspace);
};

} // namespace oscilla::ui
