#include "ui/panels/model/rig/rig_canvas.h"
#include "ui/panels/model/rig/rig_drawing.h"

#include <QKeyEvent>

#include <cmath>
#include <numeric>

namespace oscilla::ui {
namespace {

constexpr std::array canvasKeys{Qt::Key_Left,      Qt::Key_Right,  Qt::Key_Up,       Qt::Key_Down,
                                Qt::Key_Return,    Qt::Key_Enter,  Qt::Key_Escape,   Qt::Key_Delete,
                                Qt::Key_Backspace, Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_F2};
constexpr std::array plainCanvasKeys{Qt::Key_Plus, Qt::Key_Equal, Qt::Key_Minus, Qt::Key_0, Qt::Key_D};

bool isCanvasKey(const QKeyEvent& key) {
    const bool isPlain = !(key.modifiers() & (Qt::ControlModifier | Qt::AltModifier));
    return std::ranges::count(canvasKeys, key.key()) > 0 ||
           (isPlain && std::ranges::count(plainCanvasKeys, key.key()) > 0) ||
           key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
           key.matches(QKeySequence::SelectAll);
}

bool needsTwoEnds(RigKind kind) {
    return (kind >= RigKind::Rod && kind <= RigKind::Damper) || kind == RigKind::Contact;
}

} // namespace

void RigCanvas::aimAt(QPointF pixel, Qt::KeyboardModifiers keys) {
    if (gesture_ == Gesture::Pan)
        sheet_.pan(pixel - cursor_.value_or(pixel));
    cursor_ = pixel;
    if (gesture_ == Gesture::Move)
        previewMove(keys);
    else
        spot_ = sheet_.spotAt(pixel, keys & Qt::AltModifier);
    stir();
}

/// A joint that is held lands on the paper's squares. Anything else moves by whole squares.
void RigCanvas::previewMove(Qt::KeyboardModifiers keys) {
    if (!movedText_ && lengthOf(*cursor_ - pressedAt_) < 4)
        return;
    const PlanePoint from = sheet_.placeAt(pressedAt_), to = sheet_.placeAt(*cursor_);
    const PlanePoint base = start_.joint ? start_.at : PlanePoint();
    const PlanePoint aim =
        sheet_.snapped({base.x + to.x - from.x, base.y + to.y - from.y}, keys & Qt::AltModifier);
    spot_ = {{start_.at.x + aim.x - base.x, start_.at.y + aim.y - base.y}};
    try {
        const std::string text = withPartsMoved(*drawing_.sketch(), drawing_.chosen(),
                                                {aim.x - base.x, aim.y - base.y}, keys & Qt::ShiftModifier);
        sheet_.setSketch(drawing_.sketchOf(text));
        movedText_ = text;
    } catch (const InputError&) {
        // Such as two ends in one place. The drag stays where it was last possible.
    }
}

void RigCanvas::press(Qt::KeyboardModifiers keys) {
    keepsFitted_ = false;
    if (gesture_ == Gesture::Stroke || !sheet_.sketch())
        return;
    start_ = spot_;
    pressedAt_ = *cursor_;
    gesture_ = tool_ ? Gesture::Stroke : spot_.part ? Gesture::Move : Gesture::Box;
    if (tool_)
        return;
    std::vector<std::size_t> chosen = drawing_.chosen();
    const bool isChosen = std::ranges::count(chosen, spot_.part) > 0;
    if (!(keys & Qt::ControlModifier) && !isChosen)
        chosen.clear();
    if (isChosen && keys & Qt::ControlModifier)
        std::erase(chosen, *spot_.part);
    else if (spot_.part && !isChosen)
        chosen.push_back(*spot_.part);
    drawing_.choose(chosen);
}

void RigCanvas::release(bool waitsForSecondEnd) {
    const bool hasMoved = spot_.at.x != start_.at.x || spot_.at.y != start_.at.y;
    if (gesture_ == Gesture::Stroke && !hasMoved && (waitsForSecondEnd || needsTwoEnds(*tool_)))
        return stir();
    const Gesture gesture = gesture_;
    const std::optional<std::string> moved = movedText_;
    const RigSpot from = start_, to = spot_;
    cancel();
    if (gesture == Gesture::Stroke) {
        drawing_.edit([&](const Model& sketch) {
            RigChange change = withRigPart(sketch, *tool_, from, to, sheet_.step());
            change.added = {change.added.back()};
            return change;
        });
    } else if (moved) {
        drawing_.edit([&](const Model&) { return RigChange{*moved}; });
    } else if (gesture == Gesture::Box) {
        std::vector<std::size_t> chosen = drawing_.chosen();
        for (const std::size_t part : sheet_.partsWithin(QRectF(pressedAt_, *cursor_).normalized()))
            if (std::ranges::count(chosen, part) == 0)
                chosen.push_back(part);
        drawing_.choose(chosen);
    }
}

void RigCanvas::cancel() {
    gesture_ = Gesture::None;
    if (std::exchange(movedText_, {}))
        sheet_.setSketch(drawing_.sketch());
    stir();
}

void RigCanvas::mousePressEvent(QMouseEvent* event) {
    aimAt(event->position(), event->modifiers());
    if (event->button() == Qt::LeftButton)
        return press(event->modifiers());
    cancel();
    keepsFitted_ = false;
    gesture_ = Gesture::Pan;
}

void RigCanvas::mouseMoveEvent(QMouseEvent* event) {
    aimAt(event->position(), event->modifiers());
}

void RigCanvas::mouseReleaseEvent(QMouseEvent* event) {
    aimAt(event->position(), event->modifiers());
    release(false);
}

void RigCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (tool_ || !spot_.part || event->button() != Qt::LeftButton)
        return mousePressEvent(event);
    emit valuesAsked();
}

void RigCanvas::wheelEvent(QWheelEvent* event) {
    keepsFitted_ = false;
    sheet_.zoom(std::pow(1.2, event->angleDelta().y() / 120.0), event->position());
    aimAt(event->position(), event->modifiers());
}

/// Moves the chosen parts, or else the cursor, by one square.
void RigCanvas::nudge(PlanePoint direction, Qt::KeyboardModifiers keys) {
    keepsFitted_ = false;
    const double step = sheet_.step() * (keys & Qt::AltModifier ? 0.1 : 1);
    const PlanePoint by{direction.x * step, direction.y * step};
    if (!tool_ && !drawing_.chosen().empty()) {
        drawing_.edit([&](const Model& sketch) {
            return RigChange{withPartsMoved(sketch, drawing_.chosen(), by, keys & Qt::ShiftModifier)};
        });
        return;
    }
    const PlanePoint from =
        sheet_.snapped(sheet_.placeAt(cursor_.value_or(rect().center())), keys & Qt::AltModifier);
    const PlanePoint to{from.x + by.x, from.y + by.y};
    if (!QRectF(rect()).contains(sheet_.pixelOf(to)))
        sheet_.pan(sheet_.pixelOf(from) - sheet_.pixelOf(to));
    aimAt(sheet_.pixelOf(to), keys);
}

/// Goes to the next part, or with a tool to the next joint.
void RigCanvas::chooseNext(int step) {
    const Rig& rig = *drawing_.sketch()->rig;
    const std::size_t count = tool_ ? rig.joints.size() : rig.parts.size();
    const std::vector<std::size_t> chosen = drawing_.chosen();
    const std::optional<std::size_t> now = tool_            ? spot_.joint
                                           : chosen.empty() ? std::nullopt
                                                            : std::optional(chosen.back());
    if (count == 0)
        return;
    const std::size_t next = now ? (*now + count + step) % count : 0;
    if (tool_)
        aimAt(sheet_.pixelOf(placesIn(*drawing_.sketch(), {&rig.joints[next].at, 1})[0]), {});
    else
        drawing_.choose({&next, 1});
}

void RigCanvas::keyPressEvent(QKeyEvent* event) {
    if (!isCanvasKey(*event) || !drawing_.sketch())
        return QWidget::keyPressEvent(event);
    if (event->matches(QKeySequence::Undo))
        return drawing_.undo();
    if (event->matches(QKeySequence::Redo))
        return drawing_.redo();
    if (event->matches(QKeySequence::SelectAll)) {
        std::vector<std::size_t> all(drawing_.sketch()->rig->parts.size());
        std::iota(all.begin(), all.end(), 0);
        emit dismissed();
        return drawing_.choose(all);
    }
    switch (const int key = event->key(); key) {
    case Qt::Key_Left:
    case Qt::Key_Right: return nudge({key == Qt::Key_Left ? -1.0 : 1.0, 0}, event->modifiers());
    case Qt::Key_Up:
    case Qt::Key_Down: return nudge({0, key == Qt::Key_Down ? -1.0 : 1.0}, event->modifiers());
    case Qt::Key_PageUp:
    case Qt::Key_PageDown: return chooseNext(key == Qt::Key_PageUp ? -1 : 1);
    case Qt::Key_Delete:
    case Qt::Key_Backspace: return drawing_.remove();
    case Qt::Key_D: return duplicate();
    case Qt::Key_0: return fit();
    case Qt::Key_F2: emit dismissed(); return emit valuesAsked();
    case Qt::Key_Escape:
        if (gesture_ != Gesture::None)
            return cancel();
        return tool_ ? emit dismissed() : drawing_.choose({});
    case Qt::Key_Return:
    case Qt::Key_Enter: {
        const bool begins = gesture_ == Gesture::None;
        aimAt(cursor_.value_or(rect().center()), event->modifiers());
        press(event->modifiers());
        return release(begins && tool_ > RigKind::Mass);
    }
    default:
        keepsFitted_ = false;
        sheet_.zoom(key == Qt::Key_Minus ? 0.8 : 1.25, cursor_.value_or(rect().center()));
        stir();
    }
}

bool RigCanvas::event(QEvent* event) {
    if (event->type() == QEvent::Leave && gesture_ == Gesture::None) {
        cursor_.reset();
        stir();
    }
    // These keys are the editor's, whatever the window has bound to them.
    if (event->type() == QEvent::ShortcutOverride && isCanvasKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

} // namespace oscilla::ui
