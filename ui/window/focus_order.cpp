#include "ui/window/focus_order.h"

#include <QLayout>

#include <algorithm>

namespace oscilla::ui {
namespace {

void addLaidOut(const QLayout& layout, QList<QWidget*>& widgets) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem& item = *layout.itemAt(index);
        if (item.widget())
            widgets << item.widget();
        else if (item.layout())
            addLaidOut(*item.layout(), widgets);
    }
}

/// Those in the layout in its order, then the others by their places.
QList<QWidget*> childrenInOrder(const QWidget& parent) {
    QList<QWidget*> ordered;
    if (parent.layout())
        addLaidOut(*parent.layout(), ordered);
    QList<QWidget*> loose = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    loose.removeIf([&](QWidget* child) { return ordered.contains(child); });
    std::ranges::stable_sort(loose, {},
                             [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    return ordered + loose;
}

} // namespace

QList<QWidget*> focusOrderOf(QWidget& root) {
    QList<QWidget*> order;
    for (QWidget* child : childrenInOrder(root)) {
        if (child->isWindow() || !child->isVisible() || !child->isEnabled())
            continue;
        if ((child->focusPolicy() & Qt::TabFocus) && !child->focusProxy())
            order << child;
        order += focusOrderOf(*child);
    }
    return order;
}

} // namespace oscilla::ui
