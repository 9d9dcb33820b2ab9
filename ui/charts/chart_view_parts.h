#pragma once

#include "ui/charts/chart_canvas.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/cursor_tool.h"

#include <QPointer>
#include <QTimer>

class QToolButton;

namespace oscilla::ui {

struct ChartView::Parts {
    ChartCanvas& canvasFor(const QWidget& view) {
        canvas.setSurface({view.size(), corner ? corner->size() : QSize(0, 0), view.devicePixelRatioF(),
                           currentTheme(), sharedLegend});
        return canvas;
    }

    ChartCanvas canvas;
    std::vector<LegendEntry> sharedLegend;
    CursorTool cursors;
    QToolButton* cursorButton = nullptr; ///< Shows under the pointer, so that a chart at rest is calm.
    QWidget* corner = nullptr;
    QPointer<ChartView> linked;
    std::optional<QPointF> pointer;
    std::optional<QPointF> grip; ///< Where the held button was pressed or last panned to.
    bool isPanning = false;
    bool showsFocus = false;
    QTimer clickDelay; ///< While zoomed, a click waits to see whether it is half of a double click.
    QPointF clickedValue;
    std::optional<RichText> clickedName; ///< A first click may move it from under the second.
};

} // namespace oscilla::ui
