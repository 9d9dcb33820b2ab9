#include "ui/charts/cursor_tool.h"

#include "ui/charts/cursor_curve.h"
#include "ui/charts/cursor_reading.h"

#include <QKeyEvent>

namespace oscilla::ui {

void CursorTool::setOn(bool on) {
    *this = {};
    isOn_ = on;
}

const Cursors* CursorTool::cursorsOn(ChartCanvas& canvas) {
    if (!isOn_ || !canvas.canMove())
        return nullptr;
    const ChartLayout& layout = canvas.layout();
    const Chart& chart = canvas.chart();
    const bool isSettled = cursors_ && (wasMoved_ || (cursors_->pair[0].snaps && cursors_->pair[1].snaps));
    if (!isSettled || chart.id != chartId_ || !stillStand(*cursors_, chart, layout))
        cursors_ = cursorsOnNextCurve(cursors_, 0, chart, layout);
    chartId_ = chart.id;
    return &*cursors_;
}

void CursorTool::press(QPointF pixel, bool snaps, ChartCanvas& canvas) {
    if (!cursorsOn(canvas))
        return;
    active_ = gripCursor(*cursors_, pixel, canvas.chart(), canvas.layout());
    isDragging_ = wasMoved_ = true;
    drag(pixel, snaps, canvas);
}

void CursorTool::drag(QPointF pixel, bool snaps, ChartCanvas& canvas) {
    if (cursorsOn(canvas))
        dragCursor(*cursors_, active_, pixel, snaps, canvas.chart(), canvas.layout());
}

bool CursorTool::wantsKey(const QKeyEvent& event) const {
    static const QList<int> keys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_1, Qt::Key_2};
    return isOn_ && keys.contains(event.key()) &&
           !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier));
}

void CursorTool::takeKey(const QKeyEvent& event, ChartCanvas& canvas) {
    if (!cursorsOn(canvas))
        return;
    const int key = event.key();
    wasMoved_ = true;
    if (key == Qt::Key_1 || key == Qt::Key_2)
        active_ = key == Qt::Key_1 ? 0 : 1;
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        stepCursor(*cursors_, active_, key == Qt::Key_Left ? -1 : 1, canvas.chart(), canvas.layout());
    else
        cursors_ = cursorsOnNextCurve(cursors_, key == Qt::Key_Up ? -1 : 1, canvas.chart(), canvas.layout());
}

void CursorTool::paint(QPainter& painter, ChartCanvas& canvas) {
    if (const Cursors* cursors = cursorsOn(canvas))
        paintCursors(painter, *cursors, canvas.chart(), canvas.layout(), active_,
                     wasMoved_ ? "" : "Drag them, or use 1, 2 and the arrows");
}

} // namespace oscilla::ui
