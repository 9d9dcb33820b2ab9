#pragma once

#include "ui/charts/chart_canvas.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/cursor_tool.h"

#include <QLineF>
#include <QPointer>
#include <QTimer>

class QToolButton;

namespace oscilla::ui {

struct ChartView::Parts {
    ChartCanvas& canvasFor(const QWidget& view) {
        if (linked)
            canvas.setLeastLeft(linked->isHidden() ? 0 : linked->parts_->sizedFor(*linked).ownLeft());
        return sizedFor(view);
    }

    ChartCanvas& sizedFor(const QWidget& view) {
        canvas.setSurface({view.size(), corner ? corner->size() : QSize(0, 0), view.devicePixelRatioF(),
                           currentTheme(), sharedLegend});
        return canvas;
    }

    /// The circle about the grip that reaches the pixel.
    QRectF blobTo(QPointF pixel) const {
        const double radius = QLineF(*grip, pixel).length();
        return {*grip - QPointF(radius, radius), *grip + QPointF(radius, radius)};
    }

    ChartCanvas canvas;
    std::vector<LegendEntry> sharedLegend;
    CursorTool cursors;
    QToolButton* cursorButton = nullptr; ///< Shows under the pointer, so that a chart at rest is calm.
    QWidget* corner = nullptr;
    QPointer<ChartView> linked;
    std::optional<QPointF> pointer;
    std::optional<QPointF> grip; ///< Where the held button was pressed or last panned to.
    Drag drag = Drag::Pan;
    Drag heldDrag = Drag::Pan; ///< What the held button does.
    bool isDragging = false;
    bool showsFocus = false;
    QTimer clickDelay; ///< While zoomed, a click waits to see whether it is half of a double click.
    QPointF clickedValue;
    std::optional<RichText> clickedName; ///< A first click may move it from under the second.
};

} // namespace oscilla::ui
