#include "ui/charts/chart_view.h"

#include "ui/charts/chart_actions.h"
#include "ui/charts/chart_canvas.h"
#include "ui/charts/readout.h"
#include "ui/widgets/panel_area.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QPointer>
#include <QTimer>

namespace oscilla::ui {
namespace {

constexpr double zoomPerNotch = 0.8;

bool isViewKey(const QKeyEvent& event) {
    static const QList<int> keys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up,    Qt::Key_Down,
                                 Qt::Key_Plus, Qt::Key_Equal, Qt::Key_Minus, Qt::Key_0};
    return keys.contains(event.key()) && !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier));
}

void paintZoomHint(QPainter& painter, const ChartLayout& layout) {
    const TextLine hint("Double-click to reset", scaledFont(layout.theme.font, 0.77));
    const QRectF box = hint.boundsAt(layout.plot.topRight() + QPointF(-6, 4), Qt::AlignRight | Qt::AlignTop);
    if (!layout.plot.contains(box))
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(layout.theme.tint({Ink::Role::Accent}, 0.12));
    painter.drawRoundedRect(box.adjusted(-4, -1, 4, 1), 4, 4);
    painter.setPen(layout.theme.color(Ink::Role::Accent));
    hint.draw(painter, box.center());
}

} // namespace

struct ChartView::Parts {
    ChartCanvas& canvasFor(const QWidget& view) {
        canvas.setSurface(
            {view.size(), corner ? corner->size() : QSize(0, 0), view.devicePixelRatioF(), currentTheme()});
        return canvas;
    }

    ChartCanvas canvas;
    QWidget* corner = nullptr;
    QPointer<ChartView> linked;
    std::optional<QPointF> pointer;
    std::optional<QPointF> grip; ///< Where the held button was pressed or last panned to.
    bool isPanning = false;
    bool showsFocus = false;
    QTimer clickDelay; ///< While zoomed, a click waits to see whether it is half of a double click.
    QPointF clickedValue;
};

ChartView::ChartView(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>()) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName("Chart");
    setToolTip("Wheel or + and − to zoom, drag or arrow keys to pan,\ndouble-click or 0 to reset, "
               "right-click to export");
    setAccessibleDescription(toolTip());
    addChartActions(*this);
    makeMaximisable(*this);
    parts_->clickDelay.setSingleShot(true);
    connect(&parts_->clickDelay, &QTimer::timeout, this, [this] { emit clicked(parts_->clickedValue); });
    connect(&Appearance::instance(), &Appearance::changed, this, [this] {
        updateGeometry();
        update();
    });
}

ChartView::~ChartView() = default;

void ChartView::setChart(Chart chart, std::function<std::vector<Series>()> allSeries) {
    if (chart.title != this->chart().title && !chart.title.isEmpty())
        setAccessibleName(chart.title.plain());
    parts_->canvas.setChart(std::move(chart), std::move(allSeries));
    update();
}

const Chart& ChartView::chart() const {
    return parts_->canvas.chart();
}

void ChartView::setCornerWidget(QWidget* widget) {
    parts_->corner = widget;
    widget->setCursor(Qt::ArrowCursor);
    auto* overlay = new QVBoxLayout(this);
    overlay->setContentsMargins(0, 3, 3, 0);
    overlay->setSizeConstraint(QLayout::SetNoConstraint);
    overlay->addWidget(widget, 0, Qt::AlignTop | Qt::AlignRight);
}

QPointF ChartView::pixelOf(QPointF value) const {
    return parts_->canvasFor(*this).layout().pixelOf(value);
}

Chart ChartView::shownChart() const {
    const View& view = parts_->canvasFor(*this).layout().view;
    Chart shown = chart();
    if (shown.equalScales && !isZoomed())
        return shown;
    shown.x.range = Range{valueAt(shown.x, view.x.min), valueAt(shown.x, view.x.max)};
    shown.y.range = Range{valueAt(shown.y, view.y.min), valueAt(shown.y, view.y.max)};
    return shown;
}

QString ChartView::readout() const {
    return parts_->pointer ? readoutAt(*parts_->pointer, chart(), parts_->canvasFor(*this).layout()).plain()
                           : QString();
}

bool ChartView::isZoomed() const {
    return parts_->canvas.isZoomed();
}

void ChartView::resetView() {
    parts_->canvas.resetZoom();
    showZoom();
}

void ChartView::linkAcross(ChartView& other) {
    parts_->linked = &other;
    other.parts_->linked = this;
}

void ChartView::showZoom() {
    update();
    if (ChartView* other = parts_->linked) {
        other->parts_->canvas.followAcross(parts_->canvas);
        other->update();
    }
}

QSize ChartView::sizeHint() const {
    return (QSizeF(26, 18) * emOf(currentTheme().font)).toSize();
}

QSize ChartView::minimumSizeHint() const {
    return {150, 120};
}

bool ChartView::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: // Inside the plot it would cover the readout.
        if (!readout().isEmpty())
            return true;
        break;
    case QEvent::ShortcutOverride:
        if (parts_->showsFocus && isViewKey(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
        break;
    case QEvent::LayoutRequest: update(); break;
    case QEvent::FocusIn:
    case QEvent::FocusOut: {
        const auto& focus = *static_cast<QFocusEvent*>(event);
        parts_->showsFocus = focus.gotFocus() && (focus.reason() == Qt::TabFocusReason ||
                                                  focus.reason() == Qt::BacktabFocusReason);
        break;
    }
    default: break;
    }
    return QWidget::event(event);
}

void ChartView::paintEvent(QPaintEvent*) {
    ChartCanvas& canvas = parts_->canvasFor(*this);
    QPainter painter(this);
    painter.drawImage(QPoint(), canvas.image());
    painter.setRenderHint(QPainter::Antialiasing);
    const ChartLayout& layout = canvas.layout();
    if (isZoomed())
        paintZoomHint(painter, layout);
    if (parts_->pointer && !parts_->isPanning)
        paintReadout(painter, readoutAt(*parts_->pointer, chart(), layout), *parts_->pointer, layout);
    if (parts_->showsFocus) {
        painter.setPen(layout.theme.color(Ink::Role::Accent));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(layout.area.adjusted(1.5, 1.5, -1.5, -1.5), 4, 4);
    }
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
    if (event->button() == Qt::LeftButton)
        parts_->grip = event->position();
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    Parts& parts = *parts_;
    parts.pointer = event->position();
    if (parts.grip) {
        const QPointF shift = event->position() - *parts.grip;
        if (parts.isPanning || shift.manhattanLength() >= QApplication::startDragDistance()) {
            parts.isPanning = true;
            parts.grip = event->position();
            parts.canvasFor(*this).pan(shift);
            showZoom();
            setCursor(Qt::ClosedHandCursor);
        }
    }
    update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    Parts& parts = *parts_;
    if (event->button() != Qt::LeftButton)
        return;
    const ChartLayout& layout = parts.canvasFor(*this).layout();
    const bool isClick =
        parts.grip && !parts.isPanning && layout.shows(event->position()) && chart().notice.isEmpty();
    parts.clickedValue = layout.valueOf(event->position());
    parts.grip.reset();
    parts.isPanning = false;
    unsetCursor();
    update();
    if (isClick && isZoomed())
        parts.clickDelay.start(QApplication::doubleClickInterval());
    else if (isClick)
        emit clicked(parts.clickedValue);
}

void ChartView::mouseDoubleClickEvent(QMouseEvent*) {
    parts_->clickDelay.stop();
    parts_->grip.reset();
    resetView();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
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
