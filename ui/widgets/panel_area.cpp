#include "ui/widgets/panel_area.h"

#include "ui/theme/icons.h"
#include "ui/widgets/result_table.h"

#include <QAbstractScrollArea>
#include <QFormLayout>
#include <QGridLayout>
#include <QKeyEvent>
#include <QScrollArea>
#include <QSplitter>
#include <QSplitterHandle>
#include <QToolButton>

#include <algorithm>
#include <utility>

namespace oscilla::ui {
namespace {

constexpr auto maximiseName = "maximise";

PanelArea* areaAround(const QWidget& widget) {
    QWidget* outer = widget.parentWidget();
    while (outer && !qobject_cast<PanelArea*>(outer))
        outer = outer->isWindow() ? nullptr : outer->parentWidget();
    return static_cast<PanelArea*>(outer);
}

/// It floats in the panel's lower right corner, where a chart has neither title nor labels.
class MaximiseButton : public QToolButton {
public:
    explicit MaximiseButton(QWidget& panel) : QToolButton(&panel) {
        setObjectName(maximiseName);
        setCursor(Qt::ArrowCursor);
        setFocusPolicy(Qt::TabFocus);
        hide();
        panel.installEventFilter(this);
        connect(this, &QToolButton::clicked, this, [&panel] {
            if (PanelArea* area = areaAround(panel))
                area->maximised() == &panel ? area->restore() : area->maximise(panel);
        });
    }

    static MaximiseButton& of(const QWidget& panel) {
        return static_cast<MaximiseButton&>(
            *panel.findChild<QToolButton*>(maximiseName, Qt::FindDirectChildrenOnly));
    }

    void follow(bool isPointedAt) {
        const QWidget& panel = *parentWidget();
        const PanelArea* area = areaAround(panel);
        const bool isMaximised = area && area->maximised() == &panel;
        if (!isMaximised && !(area && isPointedAt))
            return hide();
        setIcon(ui::icon(isMaximised ? Icon::Restore : Icon::Maximise));
        setAccessibleName(isMaximised ? "Show all panels again" : "Maximise this panel");
        setToolTip(accessibleName() + " (Ctrl+M)");
        const auto* scrolling = qobject_cast<const QAbstractScrollArea*>(&panel);
        QRect place(QPoint(), sizeHint());
        place.moveBottomRight((scrolling ? scrolling->viewport()->geometry() : panel.rect()).bottomRight() -
                              QPoint(3, 3));
        setGeometry(place);
        raise();
        show();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Enter || event->type() == QEvent::Leave)
            follow(event->type() == QEvent::Enter);
        // Later, once a scroll area has placed its viewport.
        if (event->type() == QEvent::Resize && !isHidden())
            QMetaObject::invokeMethod(
                this, [this] { follow(!isHidden()); }, Qt::QueuedConnection);
        return false;
    }
};

template <class Kind>
bool isOrHolds(const QWidget& widget) {
    return qobject_cast<const Kind*>(&widget) || widget.findChild<Kind*>();
}

bool competesForRoom(const QWidget& widget) {
    if (qobject_cast<const QSplitter*>(widget.parentWidget()))
        return !qobject_cast<const QSplitterHandle*>(&widget);
    return widget.findChild<QToolButton*>(maximiseName) || isOrHolds<ResultTable>(widget) ||
           isOrHolds<QScrollArea>(widget) || qobject_cast<QFormLayout*>(widget.layout());
}

} // namespace

void makeMaximisable(QWidget& panel) {
    new MaximiseButton(panel);
}

PanelArea::PanelArea(QWidget* parent) : QWidget(parent) {}

void PanelArea::maximise(QWidget& panel) {
    restore();
    panel_ = &panel;
    for (QWidget* step = &panel; step != this; step = step->parentWidget()) {
        path_ << step;
        step->installEventFilter(this);
        if (QLayout* layout = step->parentWidget()->layout())
            for (QLayout* part : layout->findChildren<QLayout*>() + QList{layout})
                if (auto* grid = qobject_cast<QGridLayout*>(part); grid && grid->indexOf(step) >= 0)
                    relax(*grid);
    }
    panel.setFocus();
    hideRivals();
    MaximiseButton::of(panel).follow(true);
}

/// An empty row or column keeps its room for as long as it has a stretch.
void PanelArea::relax(QGridLayout& grid) {
    GridStretches& kept = grids_.emplace_back(GridStretches{&grid});
    for (int row = 0; row < grid.rowCount(); ++row) {
        kept.rows.push_back(grid.rowStretch(row));
        grid.setRowStretch(row, 0);
    }
    for (int column = 0; column < grid.columnCount(); ++column) {
        kept.columns.push_back(grid.columnStretch(column));
        grid.setColumnStretch(column, 0);
    }
}

void PanelArea::hideRivals() {
    for (const QWidget* step = panel_; step != this; step = step->parentWidget()) {
        for (QWidget* other : step->parentWidget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (other == step || other->isHidden() || other->isWindow() || !competesForRoom(*other))
                continue;
            other->hide();
            // Should its owner hide it too, Qt sets this again, and restore() leaves it hidden.
            other->setAttribute(Qt::WA_WState_ExplicitShowHide, false);
            if (!hidden_.contains(other))
                hidden_ << other;
        }
    }
}

void PanelArea::restore() {
    for (const QPointer<QWidget>& step : std::exchange(path_, {}))
        if (step)
            step->removeEventFilter(this);
    for (const auto& [grid, rows, columns] : std::exchange(grids_, {})) {
        for (int row = 0; grid && row < std::ssize(rows); ++row)
            grid->setRowStretch(row, rows[row]);
        for (int column = 0; grid && column < std::ssize(columns); ++column)
            grid->setColumnStretch(column, columns[column]);
    }
    for (const QPointer<QWidget>& other : std::exchange(hidden_, {}))
        if (other && !other->testAttribute(Qt::WA_WState_ExplicitShowHide))
            other->show();
    if (const QPointer<QWidget> panel = std::exchange(panel_, nullptr))
        MaximiseButton::of(*panel).follow(panel->underMouse());
}

void PanelArea::toggle() {
    if (panel_)
        return restore();
    QList<QWidget*> panels;
    for (const QToolButton* button : findChildren<QToolButton*>(maximiseName))
        if (button->parentWidget()->isVisibleTo(this))
            panels << button->parentWidget();
    const auto claim = [](const QWidget* panel) { return std::pair(panel->underMouse(), panel->hasFocus()); };
    if (!panels.isEmpty())
        maximise(**std::ranges::max_element(panels, {}, claim));
}

/// The panels' owner goes on adding, showing, hiding and deleting them, and each of those asks for a layout.
bool PanelArea::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::HideToParent)
        restore();
    else if (event->type() == QEvent::LayoutRequest)
        panel_&& isAncestorOf(panel_) ? hideRivals() : restore();
    return false;
}

void PanelArea::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && panel_)
        restore();
    else
        QWidget::keyPressEvent(event);
}

} // namespace oscilla::ui
