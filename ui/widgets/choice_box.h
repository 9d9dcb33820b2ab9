#pragma once

#include "ui/widgets/assembly.h"

#include <QComboBox>
#include <QWheelEvent>

namespace oscilla::ui {

/// A combo box for a scrolling panel: the wheel is left to the page, and long items don't widen it.
class ChoiceBox : public QComboBox {
public:
    /// `description` is the tooltip and the accessible name.
    ChoiceBox(const QString& name, const QString& description, QWidget* parent = nullptr)
        : QComboBox(parent) {
        introduce(this, name, description);
        setFocusPolicy(Qt::StrongFocus);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(8);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace oscilla::ui
