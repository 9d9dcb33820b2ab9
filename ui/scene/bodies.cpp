#include "ui/scene/proportions.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla::ui {

namespace {

/// A ghost is an outline alone, so that it never hides the leading lane.
void takeBodyColours(const Subject& body, double fill = 0.24) {
    Easel& easel = body.easel;
    if (body.ghost) {
        easel.painter.setPen(body.ghostPen());
        easel.painter.setBrush(Qt::NoBrush);
        return;
    }
    easel.painter.setPen(easel.pen(body.color(), body.highlighted ? 2.8 : 1.9));
    easel.painter.setBrush(easel.theme.tint(body.ink(), body.highlighted ? fill + 0.14 : fill));
}

/// Draws the body's name in `room`, a little smaller if need be. False if it can't fit.
bool nameInside(const Subject& body, const QRectF& room) {
    Easel& easel = body.easel;
    const std::string& label = body.shape().label;
    for (const double em : {1.15 * easel.em(), 0.95 * easel.em(), 0.78 * easel.em()}) {
        const TextLine& text = easel.symbol(label, em);
        if (text.width() < 0.86 * room.width() && text.height() < room.height()) {
            easel.label(text, room.center(), {}, easel.color(Ink::Role::Text));
            return true;
        }
    }
    return false;
}

void paintWheels(const Subject& body, const QRectF& box) {
    Easel& easel = body.easel;
    const bool isCart = body.shape().kind == ShapeKind::Cart;
    const double floor = body.pixel().y() + groundDepth * body.block() - easel.lineWidth(1.2);
    const double radius = isCart ? 0.2 * body.block() : (floor - box.bottom()) / 2;
    if (radius < 1)
        return;
    const QPen rim = easel.pen(easel.faint(0.8), isCart ? 1.6 : 1);
    const double turned = body.stage.pose.point(body.index).x() * body.stage.view.xScale / radius;
    for (const double side : {-1, 1}) {
        const QPointF hub(box.center().x() + side * 0.3 * box.width(), floor - radius);
        easel.dot(hub, radius, easel.faint(0.08), rim);
        if (isCart && std::isfinite(turned))
            for (const double angle : {turned, turned + std::numbers::pi / 2}) {
                const QPointF spoke = radius * QPointF(std::cos(angle), std::sin(angle));
                easel.line({hub - spoke, hub + spoke}, easel.pen(easel.faint(0.6), 1));
            }
    }
}

} // namespace

void paintBlock(const Subject& block) {
    const QRectF box = block.stage.outline(block.index);
    const double corner = 0.06 * block.block();
    takeBodyColours(block);
    block.easel.painter.drawRoundedRect(box, corner, corner);
    if (block.ghost)
        return;
    if (standsOnGround(block.stage.scene, block.shape()))
        paintWheels(block, box);
    // The middle of a cart is left free for what it carries.
    const bool isCart = block.shape().kind == ShapeKind::Cart;
    if (!nameInside(block, isCart ? box.adjusted(0, 0, -0.58 * box.width(), -0.15 * box.height()) : box))
        block.easel.name(block.shape().label, {box.center().x(), box.top()}, {0, -1},
                         block.easel.color(Ink::Role::Text));
}

void paintBob(const Subject& bob) {
    const QRectF box = bob.stage.outline(bob.index);
    takeBodyColours(bob);
    bob.easel.painter.drawEllipse(box);
    if (!bob.ghost && !nameInside(bob, box))
        bob.easel.name(bob.shape().label, {box.right(), box.center().y()}, {1, 0},
                       bob.easel.color(Ink::Role::Text));
}

void paintDisc(const Subject& disc) {
    Easel& easel = disc.easel;
    const QRectF box = disc.stage.outline(disc.index);
    const QPointF centre = box.center();
    const QPointF pin = disc.pixel(1);
    const double radius = box.width() / 2;
    const double pinRadius = std::max(1.8, 0.07 * disc.block());
    if (disc.ghost) {
        easel.line({centre, pin}, disc.ghostPen());
        easel.dot(pin, pinRadius, {}, easel.pen(disc.color(), 1.4));
        return;
    }

    const double angle = std::isfinite(disc.amount()) ? std::fmod(disc.amount(), 2 * std::numbers::pi) : 0;
    takeBodyColours(disc, 0.1);
    easel.painter.drawEllipse(box);
    easel.painter.setPen(Qt::NoPen);
    easel.painter.setBrush(easel.theme.tint(disc.ink(), 0.45));
    constexpr double sixteenthsPerRadian = 16 * 180 / std::numbers::pi;
    const double inset = easel.lineWidth(0.9);
    easel.painter.drawPie(box.adjusted(inset, inset, -inset, -inset), -90 * 16,
                          static_cast<int>(angle * sixteenthsPerRadian));

    // Notches turn with the disc, against a zero line that stays.
    QList<QLineF> notches;
    for (int notch = 1; notch < 12; ++notch) {
        const double at = angle + notch * std::numbers::pi / 6;
        const QPointF spoke = radius * QPointF(std::sin(at), std::cos(at));
        notches << QLineF(centre + spoke * (notch % 3 == 0 ? 0.78 : 0.88), centre + spoke);
    }
    easel.lines(notches, easel.pen(disc.color(), 1));
    easel.line({centre, centre + QPointF(0, radius)}, easel.pen(easel.faint(0.7), 1, {3, 2.5}));
    easel.line({centre, pin}, easel.pen(disc.color(), 2.4));
    easel.dot(centre, pinRadius, easel.color(Ink::Role::Paper), easel.pen(easel.faint(0.9), 1.5));
    easel.dot(pin, pinRadius, disc.color());
    if (radius > 1.9 * easel.em())
        easel.name(disc.shape().label, centre - QPointF(0, 0.45 * radius), {}, easel.color(Ink::Role::Text));
    else
        easel.name(disc.shape().label, centre - QPointF(0, radius), {0, -1}, easel.color(Ink::Role::Text));
}

void paintPolygon(const Subject& polygon) {
    takeBodyColours(polygon);
    QPen pen = polygon.easel.painter.pen();
    pen.setJoinStyle(Qt::RoundJoin);
    polygon.easel.painter.setPen(pen);
    polygon.easel.painter.drawPolygon(polygon.stage.pixels(polygon.index, 1));
    if (!polygon.ghost)
        polygon.easel.name(polygon.shape().label, polygon.pixel(), {}, polygon.easel.color(Ink::Role::Text));
}

} // namespace oscilla::ui
