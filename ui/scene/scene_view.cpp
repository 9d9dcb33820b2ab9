#include "ui/scene/scene_view.h"

#include "ui/scene/camera.h"
#include "ui/scene/hand.h"
#include "ui/scene/scene_renderer.h"
#include "ui/widgets/panel_area.h"

#include <QKeyEvent>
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

    FramePtr frame;
    std::optional<SceneRenderer> renderer;
    std::vector<Grip> handles;
    Camera camera;
    Extent extent;
    Viewport view;
    Pose pose;
    QImage canvas;

    std::optional<Hand> hand;
    std::optional<Grip> hovered;
    std::size_t chosenHandle = 0;
    bool keyboardInUse = false;

    const Model& model() const { return *frame->setup.model; }
    const LaneFrame& lane() const { return solidLane(*frame); }
    SceneEvaluator& evaluator() { return renderer->evaluatorFor(*frame); }

    /// The newest frame on the widget as it is now. The view holds still under a hand.
    PlacedScene placed() {
        const FramePtr before = std::exchange(frame, document.frame());
        if (!before || before->setup.model != frame->setup.model) {
            renderer.emplace(frame->setup.model);
            handles = handlesOf(*model().scene);
            camera = {};
            hovered.reset();
            chosenHandle = 0;
        }
        if (before != frame)
            pose = evaluator().pose(lane());
        if (!hand) {
            if (before != frame || !document.isPlaying())
                extent = camera.track(evaluator(), *frame, document.isPlaying());
            view = renderer->fit(*frame, extent, widget.rect(), currentTheme());
        }
        return {*model().scene, view, pose};
    }

    Pose wantedPose() {
        std::vector<double> state = lane().state;
        for (const StateValue& target : hand->targets())
            state[target.state] = target.value;
        return evaluator().pose(lane(), state);
    }

    void leadTo(QPointF pixel) {
        hand->moveTo(statesReaching(pixel, hand->grip(), hand->targets(), evaluator(), lane(), view));
    }

    std::optional<Grip> inFocus() const {
        if (hand)
            return hand->grip();
        if (keyboardInUse && widget.hasFocus() && !handles.empty())
            return handles[chosenHandle];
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

std::optional<QPointF> SceneView::handleOf(std::string_view name) const {
    const PlacedScene placed = parts_->placed();
    const auto state = indexOf(parts_->model().states, name);
    std::optional<Grip> best;
    for (const Grip& handle : parts_->handles) {
        const std::vector<std::size_t> states = handle.states(placed.scene);
        if (std::ranges::count(states, state) > 0 &&
            (!best || states.size() < best->states(placed.scene).size()))
            best = handle;
    }
    return best ? std::optional(best->pixel(placed)) : std::nullopt;
}

QPointF SceneView::pixelOf(QPointF world) const {
    return parts_->placed().view.pixelOf(world);
}

QPointF SceneView::worldAt(QPointF pixel) const {
    return parts_->placed().view.worldAt(pixel);
}

std::optional<NetworkPart> SceneView::networkPartAt(QPointF pixel) const {
    const PlacedScene placed = parts_->placed();
    const auto shape = shapeAt(placed, pixel, [](const Shape& any) { return any.part.has_value(); });
    return shape ? placed.scene.shapes[*shape].part : std::nullopt;
}

std::optional<QRectF> SceneView::boundsOf(NetworkPart part) const {
    const PlacedScene placed = parts_->placed();
    const auto found = std::ranges::find(placed.scene.shapes, part, &Shape::part);
    if (found == placed.scene.shapes.end())
        return std::nullopt;
    const auto shape = static_cast<std::size_t>(found - placed.scene.shapes.begin());
    if (part.kind == NetworkPart::Kind::Node)
        return placed.outline(shape);
    const QLineF line = part.kind == NetworkPart::Kind::Link ? placed.span(shape) : placed.arrow(shape);
    return QRectF(line.p1(), line.p2())
        .normalized()
        .adjusted(0, -0.2 * placed.view.block, 0, 0.2 * placed.view.block);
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
    const PlacedScene placed = parts_->placed();
    const Theme& theme = currentTheme();
    const std::optional<Grip> focus = parts_->inFocus();
    // Lines are far quicker to draw into an image of our own than through the widget's painter.
    QImage& canvas = parts_->canvas;
    const QSize pixels(qCeil(width() * devicePixelRatioF()), qCeil(height() * devicePixelRatioF()));
    if (canvas.size() != pixels)
        canvas = QImage(pixels, QImage::Format_RGB32);
    canvas.setDevicePixelRatio(devicePixelRatioF());
    canvas.fill(theme.color(Ink::Role::Paper));
    QPainter painter(&canvas);
    parts_->renderer->paint(painter, rect(), *parts_->frame, placed.view, theme,
                            focus ? std::optional(focus->shape) : std::nullopt);
    painter.end();
    painter.begin(this);
    painter.drawImage(0, 0, canvas);
    if (!focus)
        return;

    // A ring shows what the keys will move, and a tether what a hand is pulling.
    const QRectF near = placed.view.area.adjusted(-width(), -height(), width(), height());
    const QPointF held = focus->pixel(placed);
    if (std::isnan(held.x() + held.y()) || !near.contains(held))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.color(Ink::Role::Accent), 1.6 * theme.lineScale));
    if (parts_->hand && parts_->hand->isPulling()) {
        const QPointF wanted = focus->pixel({placed.scene, placed.view, parts_->wantedPose()});
        painter.setBrush(theme.color(Ink::Role::Accent));
        painter.drawLine(held, wanted);
        painter.drawEllipse(wanted, 2.5, 2.5);
    } else if (parts_->keyboardInUse || placed.scene.shapes[focus->shape].kind == ShapeKind::Wave) {
        const double radius = std::max(8.0, 0.26 * placed.view.block);
        painter.drawEllipse(held, radius, radius);
    }
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    letGo();
    parts_->keyboardInUse = false;
    const auto grip =
        event->button() == Qt::LeftButton ? gripAt(parts_->placed(), event->position()) : std::nullopt;
    if (!grip) {
        event->ignore();
        return;
    }
    parts_->hand.emplace(parts_->document, *grip);
    if (parts_->document.isPlaying())
        parts_->hand->moveTo(parts_->hand->targets());
    setCursor(Qt::ClosedHandCursor);
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    if (!parts_->hand) {
        hover(event->position());
    } else if (!parts_->keyboardInUse) {
        const QRectF area = parts_->placed().view.area;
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
    const std::optional<Grip> grip = pixel ? gripAt(parts_->placed(), *pixel) : std::nullopt;
    const std::optional<Grip> before = std::exchange(parts_->hovered, grip);
    setCursor(grip ? Qt::OpenHandCursor : Qt::ArrowCursor);
    if (grip && before ? !grip->holdsSameAs(*before) : grip || before)
        update();
}

void SceneView::letGo() {
    parts_->hand.reset();
    unsetCursor();
    update();
}

void SceneView::chooseHandle(int step) {
    letGo();
    parts_->placed();
    parts_->keyboardInUse = true;
    const auto count = static_cast<int>(parts_->handles.size());
    if (count > 0)
        parts_->chosenHandle =
            static_cast<std::size_t>((static_cast<int>(parts_->chosenHandle) + count + step) % count);
}

void SceneView::nudge(QPointF by) {
    const PlacedScene placed = parts_->placed();
    if (parts_->handles.empty())
        return;
    parts_->keyboardInUse = true;
    if (!parts_->hand)
        parts_->hand.emplace(parts_->document, parts_->handles[parts_->chosenHandle]);
    const Grip& grip = parts_->hand->grip();
    const Pose wanted = parts_->wantedPose();
    const QPointF held = grip.pixel({placed.scene, placed.view, wanted});
    // Right and up turn a disc anticlockwise, wherever its handle has got to.
    if (placed.scene.shapes[grip.shape].kind == ShapeKind::Disc) {
        const QPointF spoke = unitAlong(held - placed.exactPixel(grip.shape));
        by = (by.x() - by.y()) * QPointF(spoke.y(), -spoke.x());
    }
    parts_->leadTo(held + by);
    update();
}

QString SceneView::tipAt(QPointF pixel) const {
    const std::optional<Grip> grip = gripAt(parts_->placed(), pixel);
    if (!grip)
        return toolTip();
    const RichText action = parts_->document.isPlaying() ? tr("Drag to pull on ") : tr("Drag to set ");
    return (action + namesOfStates(parts_->model(), *grip)).html();
}

} // namespace oscilla::ui
