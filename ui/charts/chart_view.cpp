#include "ui/charts/chart_view.h"

#include "ui/charts/chart_actions.h"
#include "ui/charts/chart_view_parts.h"
#include "ui/charts/cursor_reading.h"
#include "ui/charts/readout.h"
#include "ui/charts/window_pixels.h"
#include "ui/widgets/panel_area.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace oscilla::ui {
namespace {

/// In the plot's top right corner, or in the middle of its bottom edge.
void paintHint(QPainter& painter, const RichText& words, Qt::Alignment side, const ChartLayout& layout) {
    const TextLine hint(words, scaledFont(layout.theme.font, 0.77));
    const QRectF& plot = layout.plot;
    const QRectF box = side == Qt::AlignTop
                           ? hint.boundsAt(plot.topRight() + QPointF(-6, 4), Qt::AlignRight | side)
                           : hint.boundsAt({plot.center().x(), plot.bottom() - 4}, Qt::AlignHCenter | side);
    if (words.isEmpty() || !layout.area.contains(box))
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(layout.theme.tint({Ink::Role::Accent}, 0.12));
    painter.drawRoundedRect(box.adjusted(-4, -1, 4, 1), 4, 4);
    painter.setPen(layout.theme.color(Ink::Role::Accent));
    hint.draw(painter, box.center());
}

const char* hintOf(ChartView::Drag drag) {
    using enum ChartView::Drag;
    return drag == Line   ? "Click: orbit. Drag: line. Shift-drag: blob"
           : drag == Blob ? "Click: orbit. Drag: blob"
           : drag == Turn ? "Drag to turn"
                          : "";
}

} // namespace

ChartView::ChartView(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>()) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName("Chart");
    setToolTip("Wheel or + and − to zoom, drag or arrow keys to pan,\ndouble-click or 0 to reset, "
               "M for cursors, right-click to export.\nClick a name to hide its curve, double-click to show "
               "it alone");
    setAccessibleDescription(toolTip());
    parts_->cursorButton = addChartActions(*this);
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
    const Cursors* cursors = parts_->cursors.cursorsOn(parts_->canvas);
    Chart shown = withoutHidden(chart());
    if (cursors)
        shown.cursors = *cursors;
    if (shown.equalScales && !isZoomed())
        return shown;
    shown.x.range = Range{valueAt(shown.x, view.x.min), valueAt(shown.x, view.x.max)};
    shown.y.range = Range{valueAt(shown.y, view.y.min), valueAt(shown.y, view.y.max)};
    if (std::optional<Axis>& second = shown.secondY)
        second->range = Range{valueAt(*second, view.secondY.min), valueAt(*second, view.secondY.max)};
    return shown;
}

QString ChartView::readout() const {
    return parts_->pointer ? readoutAt(*parts_->pointer, chart(), parts_->canvasFor(*this).layout()).plain()
                           : QString();
}

bool ChartView::isZoomed() const {
    return parts_->canvas.isZoomed();
}

const Zoom& ChartView::zoom() const {
    return parts_->canvas.zoomed();
}

ChartView::Drag ChartView::drag() const {
    return parts_->drag;
}

void ChartView::setDrag(Drag drag) {
    parts_->drag = drag;
}

void ChartView::resetView() {
    parts_->canvas.resetZoom();
    showZoom();
}

void ChartView::linkAcross(ChartView& other) {
    parts_->linked = &other;
    other.parts_->linked = this;
}

const CurveFilter& ChartView::filter() const {
    return parts_->canvas.filter();
}

void ChartView::setFilter(const CurveFilter& filter) {
    parts_->canvas.setFilter(filter);
    update();
    emit filterChanged();
}

void ChartView::filterByClick(const RichText& name, bool isDouble) {
    CurveFilter next = filter();
    isDouble ? next.showAlone(name) : next.toggle(name);
    setFilter(next);
}

void ChartView::setSharedLegend(const std::vector<LegendEntry>& entries) {
    if (std::exchange(parts_->sharedLegend, entries) != entries)
        update();
}

bool ChartView::hasCursors() const {
    return parts_->cursors.isOn();
}

void ChartView::showCursors(bool shown) {
    parts_->cursors.setOn(shown);
    if (shown)
        setFocus();
    placeCursorButton();
    update();
    emit cursorsShown(shown);
}

QString ChartView::cursorReading() const {
    ChartCanvas& canvas = parts_->canvasFor(*this);
    const Cursors* cursors = parts_->cursors.cursorsOn(canvas);
    return cursors ? readCursors(*cursors, chart(), canvas.layout()).plain() : QString();
}

void ChartView::placeCursorButton() {
    QToolButton& button = *parts_->cursorButton;
    button.resize(button.sizeHint());
    button.move(3, height() - button.height() - 1);
    button.setVisible(hasCursors() || (parts_->canvas.canMove() && !chart().hidesAxes &&
                                       (underMouse() || parts_->showsFocus)));
}

bool ChartView::clickName(bool isDouble) {
    const std::optional<RichText>& name = parts_->clickedName;
    if (!name)
        return false;
    if (std::ranges::count(parts_->sharedLegend, *name, &LegendEntry::name) > 0)
        emit sharedNameClicked(*name, isDouble);
    else
        filterByClick(*name, isDouble);
    return true;
}

void ChartView::showZoom() {
    update();
    if (ChartView* other = parts_->linked) {
        other->parts_->canvas.followAcross(parts_->canvas);
        other->update();
    }
    emit zoomChanged();
}

QSize ChartView::sizeHint() const {
    return (QSizeF(26, 18) * emOf(currentTheme().font)).toSize();
}

QSize ChartView::minimumSizeHint() const {
    return {150, 120};
}

void ChartView::paintEvent(QPaintEvent*) {
    ChartCanvas& canvas = parts_->canvasFor(*this);
    QPainter painter(this);
    if (std::optional<QImage> pixels = windowPixelsOf(painter, *this); !pixels || !canvas.drawIfNew(*pixels))
        painter.drawImage(QPoint(), canvas.image());
    painter.setRenderHint(QPainter::Antialiasing);
    const ChartLayout& layout = canvas.layout();
    if (isZoomed())
        paintHint(painter, "Double-click to reset", Qt::AlignTop, layout);
    if (parts_->pointer && layout.shows(*parts_->pointer) && !parts_->isDragging && !hasCursors())
        paintHint(painter, hintOf(drag()), Qt::AlignBottom, layout);
    if (parts_->isDragging && parts_->pointer && parts_->grip) {
        painter.setPen(QPen(layout.theme.color(Ink::Role::Accent), 2, Qt::DotLine, Qt::RoundCap));
        painter.setBrush(Qt::NoBrush);
        if (parts_->heldDrag == Drag::Line)
            painter.drawLine(*parts_->grip, *parts_->pointer);
        else if (parts_->heldDrag == Drag::Blob)
            painter.drawEllipse(parts_->blobTo(*parts_->pointer));
    }
    parts_->cursors.paint(painter, canvas);
    if (parts_->pointer && !parts_->isDragging && !hasCursors())
        paintReadout(painter, readoutAt(*parts_->pointer, chart(), layout), *parts_->pointer, layout);
    if (parts_->showsFocus) {
        painter.setPen(layout.theme.color(Ink::Role::Accent));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(layout.area.adjusted(1.5, 1.5, -1.5, -1.5), 4, 4);
    }
}

} // namespace oscilla::ui
