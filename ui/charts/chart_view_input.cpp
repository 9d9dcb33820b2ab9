// What pointer and keys do to a ChartView.
#include "ui/charts/chart_view_parts.h"

#include <QApplication>
#include <QMouseEvent>

namespace oscilla::ui {
namespace {

constexpr double zoomPerNotch = 0.8;

bool isViewKey(const QKeyEvent& event) {
    static const QList<int> keys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up,    Qt::Key_Down,
                                 Qt::Key_Plus, Qt::Key_Equal, Qt::Key_Minus, Qt::Key_0};
    return keys.contains(event.key()) && !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier));
}

} // namespace

bool ChartView::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: // Inside the plot it would cover the readout.
        if (!readout().isEmpty())
            return true;
        break;
    case QEvent::ShortcutOverride:
        if (const auto& key = *static_cast<QKeyEvent*>(event);
            (parts_->showsFocus && isViewKey(key)) || parts_->cursors.wantsKey(key) ||
            (hasCursors() && key.key() == Qt::Key_Escape)) {
            event->accept();
            return true;
        }
        break;
    case QEvent::LayoutRequest: update(); break;
    case QEvent::Enter:
    case QEvent::Leave:
    case QEvent::Resize: placeCursorButton(); break;
    case QEvent::FocusIn:
    case QEvent::FocusOut: {
        const auto& focus = *static_cast<QFocusEvent*>(event);
        parts_->showsFocus = focus.gotFocus() && (focus.reason() == Qt::TabFocusReason ||
                                                  focus.reason() == Qt::BacktabFocusReason);
        placeCursorButton();
        break;
    }
    default: break;
    }
    return QWidget::event(event);
}

void ChartView::wheelEvent(QWheelEvent* event) {
    ChartCanvas& canvas = parts_->canvasFor(*this);
    const QRectF plot = canvas.layout().plot;
    const QPointF at = event->position();
    const double factor = std::pow(zoomPerNotch, std::clamp(event->angleDelta().y() / 120.0, -8.0, 8.0));
    const bool onlyX = event->modifiers() & Qt::ControlModifier || at.y() > plot.bottom();
    const bool onlyY = !onlyX && (event->modifiers() & Qt::ShiftModifier || at.x() < plot.left());
    canvas.zoom(at, onlyY ? 1 : factor, onlyX ? 1 : factor);
    showZoom();
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    ChartCanvas& canvas = parts_->canvasFor(*this);
    const QPointF at = event->position();
    parts_->clickedName = canvas.layout().curveNameAt(at, chart());
    const bool isMiddle = event->button() == Qt::MiddleButton;
    if (!isMiddle && (event->button() != Qt::LeftButton || clickName(false)))
        return;
    const bool pans = isMiddle || event->modifiers() & Qt::ControlModifier || !canvas.layout().shows(at);
    parts_->heldDrag = pans                                                             ? Drag::Pan
                       : drag() == Drag::Line && event->modifiers() & Qt::ShiftModifier ? Drag::Blob
                                                                                        : drag();
    if (hasCursors() && !isMiddle && canvas.layout().shows(at))
        parts_->cursors.press(at, !(event->modifiers() & Qt::ShiftModifier), canvas);
    else
        parts_->grip = at;
    update();
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    Parts& parts = *parts_;
    parts.pointer = event->position();
    if (parts.cursors.isDragging()) {
        parts.cursors.drag(*parts.pointer, !(event->modifiers() & Qt::ShiftModifier), parts.canvasFor(*this));
    } else if (!parts.grip) {
        const bool isOnName =
            parts.canvasFor(*this).layout().curveNameAt(*parts.pointer, chart()).has_value();
        isOnName ? setCursor(Qt::PointingHandCursor) : unsetCursor();
    } else if (parts.isDragging ||
               (event->position() - *parts.grip).manhattanLength() >= QApplication::startDragDistance()) {
        dragTo(event->position());
    }
    update();
}

void ChartView::dragTo(QPointF pixel) {
    Parts& parts = *parts_;
    parts.isDragging = true;
    if (parts.heldDrag == Drag::Line || parts.heldDrag == Drag::Blob)
        return setCursor(Qt::CrossCursor);
    setCursor(Qt::ClosedHandCursor);
    const QPointF shift = pixel - *std::exchange(parts.grip, pixel);
    if (parts.heldDrag == Drag::Turn)
        return emit turned(shift, false);
    parts.canvasFor(*this).pan(shift);
    showZoom();
}

void ChartView::finishDrag(QPointF pixel) {
    Parts& parts = *parts_;
    const ChartLayout& layout = parts.canvasFor(*this).layout();
    const QRectF blob = parts.blobTo(pixel);
    if (parts.heldDrag == Drag::Turn)
        emit turned({}, true);
    else if (blob.width() < QApplication::startDragDistance())
        return; // The hand has come back, and so thinks better of it.
    else if (parts.heldDrag == Drag::Line)
        emit drew(Drag::Line, layout.valueOf(*parts.grip), layout.valueOf(pixel));
    else if (parts.heldDrag == Drag::Blob)
        emit drew(Drag::Blob, layout.valueOf(blob.bottomLeft()), layout.valueOf(blob.topRight()));
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    Parts& parts = *parts_;
    if (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton)
        return;
    const ChartLayout& layout = parts.canvasFor(*this).layout();
    const bool isClick = event->button() == Qt::LeftButton && parts.grip && !parts.isDragging &&
                         layout.shows(event->position()) && chart().notice.isEmpty();
    const QPointF value = layout.valueOf(event->position());
    const bool waits = isZoomed();
    if (parts.clickDelay.isActive()) { // A click elsewhere has shown that it was a single one.
        parts.clickDelay.stop();
        emit clicked(parts.clickedValue);
    }
    if (parts.isDragging && parts.grip)
        finishDrag(event->position());
    parts.clickedValue = value;
    parts.cursors.release();
    parts.grip.reset();
    parts.isDragging = false;
    unsetCursor();
    update();
    if (isClick && waits)
        parts.clickDelay.start(QApplication::doubleClickInterval());
    else if (isClick)
        emit clicked(value);
}

void ChartView::mouseDoubleClickEvent(QMouseEvent*) {
    parts_->clickDelay.stop();
    parts_->grip.reset();
    if (!clickName(true))
        resetView();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    if (hasCursors() && event->key() == Qt::Key_Escape)
        return showCursors(false);
    if (parts_->cursors.wantsKey(*event)) {
        parts_->cursors.takeKey(*event, parts_->canvasFor(*this));
        return update();
    }
    if (!isViewKey(*event))
        return QWidget::keyPressEvent(event);
    ChartCanvas& canvas = parts_->canvasFor(*this);
    const QRectF plot = canvas.layout().plot;
    switch (event->key()) {
    case Qt::Key_Left: canvas.pan({plot.width() / 10, 0}); break;
    case Qt::Key_Right: canvas.pan({-plot.width() / 10, 0}); break;
    case Qt::Key_Up: canvas.pan({0, plot.height() / 10}); break;
    case Qt::Key_Down: canvas.pan({0, -plot.height() / 10}); break;
    case Qt::Key_Minus: canvas.zoom(plot.center(), 1 / zoomPerNotch, 1 / zoomPerNotch); break;
    case Qt::Key_0: canvas.resetZoom(); break;
    default: canvas.zoom(plot.center(), zoomPerNotch, zoomPerNotch);
    }
    showZoom();
}

void ChartView::leaveEvent(QEvent*) {
    parts_->pointer.reset();
    update();
}

} // namespace oscilla::ui
