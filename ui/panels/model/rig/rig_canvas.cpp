#include "ui/panels/model/rig/rig_canvas.h"

#include "core/base/number_text.h"
#include "ui/document/document.h"
#include "ui/panels/model/rig/rig_drawing.h"

#include <QPainterPath>

#include <cmath>

namespace oscilla::ui {

RigCanvas::RigCanvas(Document& document, RigDrawing& drawing, QWidget* parent)
    : QWidget(parent), document_(document), drawing_(drawing) {
    setObjectName("rigCanvas");
    setAccessibleName("Rig editor");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_NoMousePropagation);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(QSize(12, 8) * fontMetrics().height());
    const auto repaintSoon = [this] { update(); };
    connect(&document, &Document::frameChanged, this, repaintSoon);
    connect(&Appearance::instance(), &Appearance::changed, this, repaintSoon);
    connect(&drawing, &RigDrawing::choiceChanged, this, repaintSoon);
    connect(&drawing, &RigDrawing::sketchChanged, this, &RigCanvas::showSketch);
}

void RigCanvas::showSketch() {
    if (!drawing_.sketch())
        return;
    const bool hadSketch = sheet_.sketch() != nullptr;
    sheet_.setSketch(drawing_.sketch());
    keepsFitted_ |=
        std::exchange(shownName_, drawing_.sketch()->source.name) != drawing_.sketch()->source.name;
    // An empty sheet keeps its scale.
    if (keepsFitted_ && (!drawing_.sketch()->rig->parts.empty() || !hadSketch))
        sheet_.fit();
    // The spots were of other parts.
    gesture_ = Gesture::None;
    movedText_.reset();
    spot_ = cursor_ ? sheet_.spotAt(*cursor_) : RigSpot();
    stir();
}

void RigCanvas::stir() {
    update();
    emit stirred();
}

void RigCanvas::fit() {
    keepsFitted_ = true;
    sheet_.fit();
    stir();
}

void RigCanvas::resizeEvent(QResizeEvent*) {
    sheet_.setArea(rect());
    if (keepsFitted_)
        sheet_.fit();
    stir();
}

void RigCanvas::setTool(std::optional<RigKind> tool) {
    tool_ = tool;
    setCursor(tool ? Qt::CrossCursor : Qt::ArrowCursor);
    cancel();
}

void RigCanvas::duplicate() {
    QRectF bounds;
    for (const std::size_t part : drawing_.chosen())
        bounds |= sheet_.outlineOf(part).boundingRect() & rect();
    const double width = sheet_.placeAt(bounds.topRight()).x - sheet_.placeAt(bounds.topLeft()).x;
    keepsFitted_ = false;
    drawing_.duplicate(sheet_.snapped({width + 4 * sheet_.step(), 0}, false));
}

QString RigCanvas::readout() const {
    const auto metres = [](double value) {
        return toQString(roundedText(std::abs(value) < 1e-12 ? 0 : value));
    };
    if (gesture_ == Gesture::Stroke)
        return metres(std::hypot(spot_.at.x - start_.at.x, spot_.at.y - start_.at.y)) + " m";
    if (!cursor_)
        return {};
    const QString place = "(" + metres(spot_.at.x) + ", " + metres(spot_.at.y) + ")";
    const RigPart* part = spot_.part ? &sheet_.sketch()->rig->parts[*spot_.part] : nullptr;
    return part ? toQString(keysOf(part->kind).noun + " " + part->name) + "  " + place : place;
}

void RigCanvas::paintMarks(QPainter& painter) const {
    const QColor accent = currentTheme().color(Ink::Role::Accent);
    QColor wash = accent;
    wash.setAlphaF(0.22F);
    for (const std::size_t part : tool_ ? std::vector<std::size_t>() : drawing_.chosen())
        painter.fillPath(sheet_.outlineOf(part), wash);
    wash.setAlphaF(0.12F);
    if (cursor_ && spot_.part && gesture_ != Gesture::Move)
        painter.fillPath(sheet_.outlineOf(*spot_.part), wash);

    const QPointF from = sheet_.pixelOf(start_.at), to = sheet_.pixelOf(spot_.at);
    painter.setPen(QPen(accent, 1.6 * currentTheme().lineScale, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    if (gesture_ == Gesture::Box && cursor_)
        painter.drawRect(QRectF(pressedAt_, *cursor_));
    else if (gesture_ == Gesture::Stroke && tool_ == RigKind::Disc)
        painter.drawEllipse(from, lengthOf(to - from), lengthOf(to - from));
    else if (gesture_ == Gesture::Stroke && (tool_ == RigKind::Block || tool_ == RigKind::Grid))
        painter.drawRect(QRectF(tool_ == RigKind::Block ? 2 * from - to : from, to));
    else if (gesture_ == Gesture::Stroke)
        painter.drawLine(from, to);
    painter.setPen(QPen(accent, 1.6 * currentTheme().lineScale));
    if (cursor_ && (tool_ || !underMouse()))
        painter.drawEllipse(to, spot_.joint ? 8 : 4, spot_.joint ? 8 : 4);
}

void RigCanvas::paintFault(QPainter& painter) const {
    const auto fault = drawing_.fault();
    if (!fault || movedText_)
        return;
    const Theme& theme = currentTheme();
    const QPainterPath outline = sheet_.outlineOf(fault->first);
    QColor wash = theme.color(Ink::Role::Danger);
    wash.setAlphaF(0.35F);
    painter.fillPath(outline, wash);
    const QRect part = outline.boundingRect().toRect() & rect();
    QRect words = fontMetrics().boundingRect(
        QRect(0, 0, std::min(18 * fontMetrics().height(), width() - 24), 0), Qt::TextWordWrap, fault->second);
    words.moveTopLeft(
        {std::max(12, std::min(part.center().x() - words.width() / 2, width() - words.width() - 12)),
         part.bottom() + words.height() + 28 < height() ? part.bottom() + 16
                                                        : std::max(12, part.top() - words.height() - 16)});
    painter.setPen(theme.color(Ink::Role::Danger));
    painter.setBrush(theme.tint({Ink::Role::Danger}, 0.07));
    painter.drawRoundedRect(words.adjusted(-7, -5, 7, 5), 5, 5);
    painter.drawText(words, Qt::TextWordWrap, fault->second);
}

void RigCanvas::paintInvitation(QPainter& painter) const {
    if (!sheet_.sketch()->rig->parts.empty() || gesture_ == Gesture::Stroke)
        return;
    painter.setPen(currentTheme().color(Ink::Role::Muted));
    painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     "Take Bar or Rod, and drag on the paper.\n\n"
                     "For a linkage, draw bars end to end,\nthen click the last end with Anchor.");
}

void RigCanvas::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    sheet_.paint(painter, document_.model().rig && !drawing_.isBlank() ? document_.frame() : nullptr);
    if (!sheet_.sketch())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarks(painter);
    paintFault(painter);
    paintInvitation(painter);
}

} // namespace oscilla::ui
