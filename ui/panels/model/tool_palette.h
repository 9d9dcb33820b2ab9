#pragma once

#include "ui/theme/icons.h"

#include <QWidget>

class QButtonGroup;
class QToolButton;

namespace oscilla::ui {

/// A tool of the mouse editors. Those that networks and rigs both have share their name, picture and gesture.
struct Tool {
    const char* name;
    const char* tip;
    int digit = 0;         ///< Of its shortcut, if it has one.
    bool isFolded = false; ///< It waits under "More". These come last.
};

/// Buttons of which one is down. The first is the tool that builds nothing.
class ToolPalette : public QWidget {
    Q_OBJECT
public:
    ToolPalette(std::span<const Tool> tools, Qt::Orientation orientation, QWidget* parent = nullptr);

    std::size_t tool() const;
    void putToolDown();

signals:
    void chosen(std::size_t tool);

private:
    void showFolded();

    QButtonGroup* buttons_;
    QToolButton* more_ = nullptr;
    std::vector<QToolButton*> folded_;
    bool isUnfolded_ = false;
};

} // namespace oscilla::ui
