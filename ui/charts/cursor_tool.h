#pragma once

#include "ui/charts/chart_canvas.h"

class QKeyEvent;

namespace oscilla::ui {

/// The cursors of a live chart, with what pointer and keys do to them. Every call takes the canvas as it is
/// now.
class CursorTool {
public:
    bool isOn() const { return isOn_; }
    void setOn(bool on);

    /// Null while off. Cursors whose curve has gone, or moved on, are placed anew.
    const Cursors* cursorsOn(ChartCanvas& canvas);

    void press(QPointF pixel, bool snaps, ChartCanvas& canvas);
    bool isDragging() const { return isDragging_; }
    void drag(QPointF pixel, bool snaps, ChartCanvas& canvas);
    void release() { isDragging_ = false; }

    bool wantsKey(const QKeyEvent& event) const;
    void takeKey(const QKeyEvent& event, ChartCanvas& canvas);

    void paint(QPainter& painter, ChartCanvas& canvas);

private:
    bool isOn_ = false;
    bool isDragging_ = false;
    bool wasMoved_ = false; ///< Until then they keep looking for good peaks, and say how to move them.
    QString chartId_;
    std::optional<Cursors> cursors_;
    std::size_t active_ = 1;
};

} // namespace oscilla::ui
