#pragma once

#include "ui/theme/theme.h"

#include <QIcon>

namespace oscilla::ui {

enum class Icon {
    Play,
    Pause,
    Step,
    Reset,
    Pin,
    Export,
    Add,
    Remove,
    Close,
    Undo,
    Redo,
    Open,
    Save,
    Copy,
    Help,
    Gallery,
    Film,
    Chart,
    Maximise,
    Restore,
    Sliders,
};

/// A vector icon. It takes its colour from the current theme each time it is drawn, so it is set only once.
QIcon icon(Icon shape, Ink::Role role = Ink::Role::Text);

/// SVG path data on a grid of 24 by 24.
struct IconDrawing {
    const char* stroked = "";
    const char* filled = "";
};
QIcon iconOf(IconDrawing drawing, Ink::Role role = Ink::Role::Text);

} // namespace oscilla::ui
