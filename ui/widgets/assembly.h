#pragma once

#include "ui/theme/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <optional>

// Putting a panel together: what its widgets are called, and the rows and columns that hold them.
namespace oscilla::ui {

/// Sets the object name, the tooltip and the accessible name, which is the tooltip unless `spoken` is given.
template <class Widget>
Widget* introduce(Widget* widget, const QString& name, const QString& tip, const QString& spoken = {}) {
    widget->setObjectName(name);
    widget->setToolTip(tip);
    widget->setAccessibleName(spoken.isEmpty() ? tip : spoken);
    return widget;
}

/// A button with an icon, and no frame until it is pointed at.
inline QToolButton* flatButton(Icon shape, Ink::Role role = Ink::Role::Text) {
    auto* button = new QToolButton;
    button->setIcon(icon(shape, role));
    button->setAutoRaise(true);
    return button;
}

inline QLabel* labelFor(QWidget* field, const QString& text) {
    auto* label = new QLabel(text);
    label->setBuddy(field);
    return label;
}

/// A widget or a layout, with its share of the spare room.
struct BoxItem {
    BoxItem(QWidget* item, int share = 0, Qt::Alignment side = {})
        : widget(item), stretch(share), alignment(side) {}
    BoxItem(QLayout* item, int share = 0) : layout(item), stretch(share) {}
    /// Empty room.
    static BoxItem space(int share = 0) { return {static_cast<QWidget*>(nullptr), share}; }

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch;
    Qt::Alignment alignment;
};

/// What is left out is the style's to choose.
struct BoxGaps {
    std::optional<QMargins> margins;
    int spacing = -1;
};
inline constexpr QMargins noMargins;

template <class Box>
Box* filledBox(std::initializer_list<BoxItem> items, const BoxGaps& gaps) {
    auto* box = new Box;
    if (gaps.margins)
        box->setContentsMargins(*gaps.margins);
    box->setSpacing(gaps.spacing);
    for (const BoxItem& item : items) {
        if (item.widget)
            box->addWidget(item.widget, item.stretch, item.alignment);
        else if (item.layout)
            box->addLayout(item.layout, item.stretch);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

/// A row and a column: setLayout(vBox({title, {chart, 1}, hBox({apply, cancel})}, {.spacing = 2})).
inline QHBoxLayout* hBox(std::initializer_list<BoxItem> items, const BoxGaps& gaps = {}) {
    return filledBox<QHBoxLayout>(items, gaps);
}
inline QVBoxLayout* vBox(std::initializer_list<BoxItem> items, const BoxGaps& gaps = {}) {
    return filledBox<QVBoxLayout>(items, gaps);
}

} // namespace oscilla::ui
