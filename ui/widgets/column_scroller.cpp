#include "ui/widgets/column_scroller.h"

#include <QEvent>
#include <QScrollBar>

namespace oscilla::ui {

ColumnScroller::ColumnScroller(QWidget* parent) : QScrollArea(parent) {
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QSize ColumnScroller::minimumSizeHint() const {
    const int needed = widget() ? widget()->minimumSizeHint().width() : 0;
    return {needed + verticalScrollBar()->sizeHint().width(), 4 * fontMetrics().height()};
}

bool ColumnScroller::eventFilter(QObject* watched, QEvent* event) {
    if (watched == widget() && event->type() == QEvent::LayoutRequest)
        updateGeometry();
    return QScrollArea::eventFilter(watched, event);
}

} // namespace oscilla::ui
