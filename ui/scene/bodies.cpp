#include "ui/scene/proportions.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla::ui {

namespace {

/// A ghost is an outline alone, so that it never hides the leading lane.
void takeBodyColours(const Subject& body, double fill = 0.24) {
    StrokePainter& strokes = body.strokes;
    if (body.ghost) {
        strokes.painter.setPen(body.ghostPen());
        strokes.painter.setBrush(Qt::NoBrush);
        return;
    }
    strokes.painter.setPen(strokes.pen(body.color(), body.highlighted ? 2.8 : 1.9));
    strokes.painter.setBrush(strokes.theme.tint(body.ink(), body.highlighted ? fill + 0.14 : fill));
}

/// Draws the body's name in `room`, a little smaller if need be. False if it can't fit.
bool nameInside(const Subject& body, const QRectF& room) {
    StrokePainter& strokes = body.strokes;
    const std::string& label = body.shape().label;
    for (const double em : {1.15 * strokes.em(), 0.95 * strokes.em(), 0.78 * strokes.em()}) {
        const TextLine& text = strokes.symbol(label, em);
        if (text.width() < 0.86 * room.width() && text.height() < room.height()) {
            strokes.label(text, room.center(), {}, strokes.color(Ink::Role::Text));
            return true;
        }
    }
    return false;
}

void paintWheels(const Subject& body, const QRectF& box) {
    StrokePainter& strokes = body.strokes;
    const bool isCart = body.shape().kind == ShapeKind::Cart;
    const double floor = body.pixel().y() + groundDepth * body.block() - strokes.lineWidth(1.2);
    const double radius = isCart ? 0.2 * body.block() : (floor - box.bottom()) / 2;
    if (radius < 1)
        return;
    const QPen rim = strokes.pen(strokes.faint(0.8), isCart ? 1.6 : 1);
    const double turned = body.placed.pose.point(body.index).x() * body.placed.view.xScale / radius;
    for (const double side : {-1, 1}) {
        const QPointF hub(box.center().x() + side * 0.3 * box.width(), floor - radius);
        strokes.dot(hub, radius, strokes.faint(0.08), rim);
        if (isCart && std::isfinite(turned))
            for (const double angle : {turned, turned + std::numbers::pi / 2}) {
                const QPointF spoke = radius * QPointF(std::cos(angle), std::sin(angle));
                strokes.line({hub - spoke, hub + spoke}, strokes.pen(strokes.faint(0.6), 1));
            }
    }
}

} // namespace

void paintBlock(const Subject& block) {
    const QRectF box = block.placed.outline(block.index);
    const double corner = 0.06 * block.block();
    takeBodyColours(block);
    block.strokes.roundedBox(box, corner);
    if (block.ghost)
        return;
    if (!block.placed.view.isRow && standsOnGround(block.placed.scene, block.shape()))
        paintWheels(block, box);
    // The middle of a cart is left free for what it carries.
    const bool isCart = block.shape().kind == ShapeKind::Cart;
    if (!nameInside(block, isCart ? box.adjusted(0, 0, -0.58 * box.width(), -0.15 * box.height()) : box))
        block.strokes.name(block.shape().label, {box.center().x(), box.top()}, {0, -1},
                           block.strokes.color(Ink::Role::Text));
}

void paintBob(const Subject& bob) {
    const QRectF box = bob.placed.outline(bob.index);
    takeBodyColours(bob);
    bob.strokes.roundedBox(box, box.width() / 2);
    if (!bob.ghost && !nameInside(bob, box))
        bob.strokes.name(bob.shape().label, {box.right(), box.center().y()}, {1, 0},
                         bob.strokes.color(Ink::Role::Text));
}

void paintDisc(const Subject& disc) {
    StrokePainter& strokes = disc.strokes;
    const QRectF box = disc.placed.outline(disc.index);
    const QPointF centre = box.center();
    const QPointF pin = disc.pixel(1);
    const double radius = box.width() / 2;
    const double pinRadius = std::max(1.8, 0.07 * disc.block());
    if (disc.ghost) {
        strokes.line({centre, pin}, disc.ghostPen());
        strokes.dot(pin, pinRadius, {}, strokes.pen(disc.color(), 1.4));
        return;
    }

    const double angle = std::isfinite(disc.amount()) ? std::fmod(disc.amount(), 2 * std::numbers::pi) : 0;
    takeBodyColours(disc, 0.1);
    strokes.roundedBox(box, radius);
    strokes.painter.setPen(Qt::NoPen);
    strokes.painter.setBrush(strokes.theme.tint(disc.ink(), 0.45));
    constexpr double sixteenthsPerRadian = 16 * 180 / std::numbers::pi;
    const double inset = strokes.lineWidth(0.9);
    strokes.painter.drawPie(box.adjusted(inset, inset, -inset, -inset), -90 * 16,
                            static_cast<int>(angle * sixteenthsPerRadian));

    // Notches turn with the disc, against a zero line that stays.
    QList<QLineF> notches;
    for (int notch = 1; notch < 12; ++notch) {
        const double at = angle + notch * std::numbers::pi / 6;
        const QPointF spoke = radius * QPointF(std::sin(at), std::cos(at));
        notches << QLineF(centre + spoke * (notch % 3 == 0 ? 0.78 : 0.88), centre + spoke);
    }
    strokes.lines(notches, strokes.pen(disc.color(), 1));
    strokes.line({centre, centre + QPointF(0, radius)}, strokes.pen(strokes.faint(0.7), 1, {3, 2.5}));
    strokes.line({centre, pin}, strokes.pen(disc.color(), 2.4));
    strokes.dot(centre, pinRadius, strokes.color(Ink::Role::Paper), strokes.pen(strokes.faint(0.9), 1.5));
    strokes.dot(pin, pinRadius, disc.color());
    if (radius > 1.9 * strokes.em())
        strokes.name(disc.shape().label, centre - QPointF(0, 0.45 * radius), {},
                     strokes.color(Ink::Role::Text));
    else
        strokes.name(disc.shape().label, centre - QPointF(0, radius), {0, -1},
                     strokes.color(Ink::Role::Text));
}

void paintPolygon(const Subject& polygon) {
    takeBodyColours(polygon);
    QPen pen = polygon.strokes.painter.pen();
    pen.setJoinStyle(Qt::RoundJoin);
    polygon.strokes.painter.setPen(pen);
    polygon.strokes.painter.drawPolygon(polygon.placed.pixels(polygon.index, 1));
    if (!polygon.ghost)
        polygon.strokes.name(polygon.shape().label, polygon.pixel(), {},
                             polygon.strokes.color(Ink::Role::Text));
}

} // namespace oscilla::ui
