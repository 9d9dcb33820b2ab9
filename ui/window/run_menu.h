#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace oscilla::ui {

/// The speeds on offer, ascending.
std::span<const double> playbackSpeeds();

/// The Run menu. The toolbar and the timeline show the same actions.
class RunMenu : public QMenu {
    Q_OBJECT
public:
    explicit RunMenu(Document& document, QWidget* parent = nullptr);

    QAction* play() const { return play_; }
    QAction* step() const { return step_; }
    QAction* reset() const { return reset_; }
    QAction* pin() const { return pin_; }

private:
    void showPlayback();
    void shiftSpeed(int notches);

    Document& document_;
    QAction* play_;
    QAction* step_;
    QAction* reset_;
    QAction* pin_;
};

} // namespace oscilla::ui
