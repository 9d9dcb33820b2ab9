#include "ui/scene/scene_view.h"

#include "ui/charts/window_pixels.h"
#include "ui/scene/arrow_actions.h"
#include "ui/scene/hand.h"
#include "ui/scene/live_scene.h"
#include "ui/widgets/panel_area.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>
#include <QtMath>

#include <algorithm>

namespace oscilla::ui {

namespace {

constexpr double keyStride = 6; // Pixels.

std::optional<QPointF> arrowKeyDirection(int key) {
    switch (key) {
    case Qt::Key_Left: return QPointF(-1, 0);
    case Qt::Key_Right: return QPointF(1, 0);
    case Qt::Key_Up: return QPointF(0, -1);
    case Qt::Key_Down: return QPointF(0, 1);
    default: return std::nullopt;
    }
}

RichText namesOfStates(const Model& model, const Grip& grip) {
    RichText names;
    for (const std::size_t state : grip.states(*model.scene))
        names = names + (names.isEmpty() ? "" : ", ") + RichText::symbol(model.states[state].name);
    return names;
}

} // namespace

struct SceneView::Parts {
    Document& document;
    const QWidget& widget;

    std::optional<LiveScene> scene;
    QPointer<const QWidget> legend;
    QImage canvas;

    std::optional<Hand> hand;
    std::optional<Grip> hovered;
    std::size_t lane = 0; ///< Of the body that is held or hovered over.
    std::size_t chosenHandle = 0;
    bool keyboardInUse = false;

    /// The newest frame on the widget as it is now.
    LiveScene& current() {
        using enum LiveScene::Motion;
        if (!scene || &scene->model() != document.frame()->setup.model.get()) {
            scene.emplace(document.frame());
            hovered.reset();
            chosenHandle = 0;
        }
        scene->show(document.frame(), {document.arrows(), legend && legend->isVisible()}, widget.rect(),
                    hand                   ? Hold
                    : document.isPlaying() ? Glide
                                           : Jump);
        if (lane >= scene->frame().lanes.size() || (!hand && (keyboardInUse || !hovered)))
            lane = solidLaneOf(scene->frame());
        return *scene;
    }

    std::optional<Grip> gripUnder(QPointF pixel) {
        const LiveScene& now = current();
        return gripAt(now.placed(now.laneAt(pixel)), pixel);
    }

    void leadTo(QPointF pixel) { hand->moveTo(scene->lead(hand->grip(), lane, hand->targets(), pixel)); }

    /// Where the hand wants the point that it holds.
    QPointF wantedPixel() {
        const PlacedScene placed = scene->placed(lane);
        return hand->grip().pixel({placed.scene, placed.view, scene->poseWith(lane, hand->targets())});
    }

    std::optional<Grip> inFocus() const {
        if (hand)
            return hand->grip();
        if (keyboardInUse && widget.hasFocus() && !scene->handles().empty())
            return scene->handles()[chosenHandle];
        return hovered;
    }
};

SceneView::SceneView(Document& document, QWidget* parent)
    : QWidget(parent), parts_(std::make_unique<Parts>(document, *this)) {
    setObjectName("scene");
    makeMaximisable(*this);
    setAccessibleName(tr("Scene"));
    setToolTip(
        tr("Drag a body to move it. From the keyboard, Enter chooses a body and the arrow keys move it."));
    setAccessibleDescription(toolTip());
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    const auto repaintSoon = [this] { update(); };
    connect(&document, &Document::frameChanged, this, repaintSoon);
    connect(&document, &Document::arrowsChanged, this, repaintSoon);
    connect(&Appearance::instance(), &Appearance::changed, this, repaintSoon);
    connect(&document, &Document::modelChanged, this, &SceneView::letGo);
    connect(&document, &Document::playbackChanged, this, [this] {
        if (parts_->hand && parts_->hand->isPulling() != parts_->document.isPlaying())
            parts_->hand->moveTo(parts_->hand->targets());
    });
}

SceneView::~SceneView() {
    parts_->hand.reset();
}

QSize SceneView::sizeHint() const {
    return QSize(44, 15) * fontMetrics().height();
}

QSize SceneView::minimumSizeHint() const {
    return QSize(10, 5) * fontMetrics().height();
}

void SceneView::setLegend(const QWidget& legend) {
    parts_->legend = &legend;
    update();
}

bool SceneView::hasHandles() const {
    return !parts_->current().handles().empty();
}

std::optional<QPointF> SceneView::handleOf(std::string_view state) const {
    return parts_->current().handleOf(state);
}

QPointF SceneView::pixelOf(QPointF world) const {
    return parts_->current().placed().view.pixelOf(world);
}

QPointF SceneView::worldAt(QPointF pixel) const {
    return parts_->current().placed().view.worldAt(pixel);
}

std::optional<NetworkPart> SceneView::networkPartAt(QPointF pixel) const {
    return parts_->current().networkPartAt(pixel);
}

std::optional<QRectF> SceneView::boundsOf(NetworkPart part) const {
    return parts_->current().boundsOf(part);
}

bool SceneView::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), tipAt(help->pos()), this);
        return true;
    }
    case QEvent::ShortcutOverride:
        if (const auto* key = static_cast<QKeyEvent*>(event);
            parts_->keyboardInUse && arrowKeyDirection(key->key()) &&
            !(key->modifiers() & (Qt::ControlModifier | Qt::AltModifier))) {
            event->accept();
            return true;
        }
        break;
    case QEvent::FocusIn: {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        parts_->keyboardInUse = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
        break;
    }
    case QEvent::Leave: hover({}); break;
    case QEvent::FocusOut:
    case QEvent::Hide: letGo(); break;
    default: break;
    }
    return QWidget::event(event);
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
    LiveScene& scene = parts_->current();
    const PlacedScene placed = scene.placed(parts_->lane);
    const Theme& theme = currentTheme();
    const std::optional<Grip> focus = parts_->inFocus();
    // Lines are far quicker to draw into an image than through the widget's painter.
    QPainter painter(this);
    std::optional<QImage> inPlace = windowPixelsOf(painter, *this);
    QImage& canvas = inPlace ? *inPlace : parts_->canvas;
    const QSize pixels(qCeil(width() * devicePixelRatioF()), qCeil(height() * devicePixelRatioF()));
    if (!inPlace && canvas.size() != pixels)
        canvas = QImage(pixels, QImage::Format_RGB32);
    canvas.setDevicePixelRatio(devicePixelRatioF());
    canvas.fill(theme.color(Ink::Role::Paper));
    QPainter onCanvas(&canvas);
    scene.paint(onCanvas, focus ? std::optional(Highlight{focus->shape, parts_->lane}) : std::nullopt);
    onCanvas.end();
    if (!inPlace)
        painter.drawImage(0, 0, canvas);
    if (!focus)
        return;

    // A ring shows what the keys will move, and a tether what a hand is pulling.
    const QRectF near = placed.view.area.adjusted(-width(), -height(), width(), height());
    const QPointF held = focus->pixel(placed);
    if (!isWithin(near, held))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.color(Ink::Role::Accent), 1.6 * theme.lineScale));
    if (parts_->hand && parts_->hand->isPulling()) {
        const QPointF wanted = parts_->wantedPixel();
        if (!isWithin(near, wanted))
            return;
        painter.setBrush(theme.color(Ink::Role::Accent));
        painter.drawLine(held, wanted);
        painter.drawEllipse(wanted, 2.5, 2.5);
    } else if (parts_->keyboardInUse || placed.scene.shapes[focus->shape].kind == ShapeKind::Wave) {
        const double radius = std::max(8.0, 0.26 * placed.view.block);
        painter.drawEllipse(held, radius, radius);
    }
}

void SceneView::contextMenuEvent(QContextMenuEvent* event) {
    letGo();
    auto* menu = new QMenu(this);
    menu->setObjectName("scene-menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::optional<Grip> pointedAt = parts_->gripUnder(event->pos());
    if (const auto grip = event->reason() == QContextMenuEvent::Keyboard ? parts_->inFocus() : pointedAt)
        addArrowActions(*menu, parts_->document, grip->shape, grip->point);
    addArrowActions(*menu, parts_->document);
    menu->popup(event->globalPos());
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    letGo();
    parts_->keyboardInUse = false;
    const auto grip = event->button() == Qt::LeftButton ? parts_->gripUnder(event->position()) : std::nullopt;
    if (!grip) {
        event->ignore();
        return;
    }
    takeHold(*grip, parts_->scene->laneAt(event->position()));
    if (parts_->document.isPlaying())
        parts_->hand->moveTo(parts_->hand->targets());
    setCursor(Qt::ClosedHandCursor);
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    if (!parts_->hand) {
        hover(event->position());
    } else if (!parts_->keyboardInUse) {
        const QRectF area = parts_->current().placed().view.area;
        parts_->leadTo({std::clamp(event->position().x(), area.left(), area.right()),
                        std::clamp(event->position().y(), area.top(), area.bottom())});
    }
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    letGo();
    hover(event->position());
}

void SceneView::keyPressEvent(QKeyEvent* event) {
    const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
    if (const auto direction = arrowKeyDirection(event->key()))
        nudge(*direction * (shifted ? keyStride / 6 : keyStride));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        chooseHandle(!parts_->keyboardInUse ? 0 : shifted ? -1 : 1);
    else
        QWidget::keyPressEvent(event);
}

void SceneView::keyReleaseEvent(QKeyEvent* event) {
    if (arrowKeyDirection(event->key()) && !event->isAutoRepeat() && parts_->keyboardInUse)
        letGo();
    QWidget::keyReleaseEvent(event);
}

void SceneView::hover(std::optional<QPointF> pixel) {
    if (parts_->hand)
        return;
    const std::optional<Grip> grip = pixel ? parts_->gripUnder(*pixel) : std::nullopt;
    const std::optional<Grip> before = std::exchange(parts_->hovered, grip);
    setCursor(grip ? Qt::OpenHandCursor : Qt::ArrowCursor);
    const std::size_t laneBefore = parts_->lane;
    if (grip)
        parts_->lane = parts_->scene->laneAt(*pixel);
    if (grip && before ? !grip->holdsSameAs(*before) || parts_->lane != laneBefore : grip || before)
        update();
}

void SceneView::takeHold(const Grip& grip, std::size_t lane) {
    parts_->lane = lane;
    parts_->hand.emplace(parts_->document, grip, lane);
    emit grabbed();
}

void SceneView::letGo() {
    parts_->hand.reset();
    unsetCursor();
    update();
}

void SceneView::chooseHandle(int step) {
    letGo();
    parts_->keyboardInUse = true;
    const auto count = static_cast<int>(parts_->current().handles().size());
    if (count > 0)
        parts_->chosenHandle =
            static_cast<std::size_t>((static_cast<int>(parts_->chosenHandle) + count + step) % count);
}

void SceneView::nudge(QPointF by) {
    parts_->keyboardInUse = true;
    const LiveScene& scene = parts_->current();
    if (scene.handles().empty())
        return;
    if (!parts_->hand)
        takeHold(scene.handles()[parts_->chosenHandle], parts_->lane);
    const PlacedScene placed = scene.placed(parts_->lane);
    const Grip& grip = parts_->hand->grip();
    const QPointF held = parts_->wantedPixel();
    // Right and up turn a disc anticlockwise, wherever its handle has got to.
    if (placed.scene.shapes[grip.shape].kind == ShapeKind::Disc) {
        const QPointF spoke = unitAlong(held - placed.exactPixel(grip.shape));
        by = (by.x() - by.y()) * QPointF(spoke.y(), -spoke.x());
    }
    parts_->leadTo(held + by);
    update();
}

QString SceneView::tipAt(QPointF pixel) const {
    const std::optional<Grip> grip = parts_->gripUnder(pixel);
    if (!grip)
        return toolTip();
    const RichText action = parts_->document.isPlaying() ? tr("Drag to pull on ") : tr("Drag to set ");
    return (action + namesOfStates(parts_->scene->model(), *grip)).html();
}

} // namespace oscilla::ui
