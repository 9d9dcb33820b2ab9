#pragma once

#include <QSplitter>

class QToolButton;

namespace oscilla::ui {

class TabStack;

/// The sliders beside the tabs and their timeline. A presentation starts with the sliders put away, and a
/// button beside the tabs' titles brings them back.
class Workspace : public QSplitter {
    Q_OBJECT
public:
    Workspace(QWidget& sidebar, TabStack& tabs, QWidget& timeline);

    TabStack& tabs() { return tabs_; }

    bool showsSliders() const { return !sidebar_.isHidden(); }
    void showSliders(bool shown);
    void resetLayout();
    /// Keeps the sidebar's width for the next launch.
    void remember() const;

signals:
    void slidersToggled(bool shown);

private:
    void fitSidebar();

    QWidget& sidebar_;
    TabStack& tabs_;
    QToolButton* slidersButton_;
};

} // namespace oscilla::ui
