#pragma once

#include "ui/theme/theme.h"

#include <QLabel>

namespace oscilla::ui {

/// Gives a widget's text the colour of this role, now and after every change of theme.
void keepInk(QWidget& widget, Ink::Role role);

/// A few sentences of plain text that wrap and can be selected. It hides while it is empty, and shows
/// the fields that a message names in the window's words.
class NoteLabel : public QLabel {
    Q_OBJECT
public:
    explicit NoteLabel(const QString& text = {}, QWidget* parent = nullptr);

    void setNote(const QString& text, Ink::Role role = Ink::Role::Muted);
    Ink::Role role() const { return role_; }

    /// A long word is clipped rather than widening the panel.
    QSize minimumSizeHint() const override;

private:
    Ink::Role role_ = Ink::Role::Muted;
};

} // namespace oscilla::ui
