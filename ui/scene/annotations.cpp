#include "ui/scene/name_places.h"
#include "ui/scene/proportions.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla::ui {

namespace {

QColor effortColor(const Subject& effort) {
    return effort.shape().body ? effort.color() : effort.strokes.color(Ink::Role::Text);
}

} // namespace

void paintMark(const Subject& mark) {
    StrokePainter& strokes = mark.strokes;
    const QPointF at = mark.placed.exactPixel(mark.index);
    const QPen dashed = strokes.pen(strokes.faint(0.42), 1, {4, 3});
    if (const Viewport& view = mark.placed.view; view.isRow)
        return strokes.line({at.x(), view.area.top(), at.x(), view.area.bottom()}, dashed);
    const double side = mark.block();
    const double level = at.y() + dimensionDepth * side;
    const bool besideWorldLines =
        std::ranges::count(mark.placed.scene.shapes, ShapeKind::WorldLine, &Shape::kind) > 0;
    const double bottom = besideWorldLines  ? mark.placed.view.area.bottom() - 0.6 * strokes.em()
                          : mark.shape().to ? level + 0.1 * side
                                            : at.y() + 0.9 * side;
    strokes.line({at.x(), bottom, at.x(), at.y() - 0.8 * side}, dashed);
    if (!mark.shape().to) {
        strokes.name(mark.shape().label, {at.x(), at.y() - 0.8 * side}, {0, -1},
                     strokes.color(Ink::Role::Muted));
        return;
    }
    const double x = mark.pixel(1).x();
    strokes.arrow({at.x(), level, x, level}, mark.color(), 1.4);
    strokes.name(mark.shape().label, {(at.x() + x) / 2, level + 0.04 * side}, {0, 1}, mark.color());
}

void paintAngle(const Subject& angle) {
    if (!std::isfinite(angle.amount()) || angle.placed.view.isRow)
        return;
    StrokePainter& strokes = angle.strokes;
    const AngleMark mark(angle.placed, angle.index);
    strokes.line(mark.zeroLine(), strokes.pen(strokes.faint(0.42), 1, {4, 3}));
    strokes.arcArrow(mark.vertex, mark.radius, mark.start, mark.sweep, angle.color(), 1.4);
    strokes.name(angle.shape().label, placeOfAngleName(angle), {}, angle.color());
}

void paintForce(const Subject& force) {
    if (force.amount() == 0 || std::isnan(force.amount()))
        return;
    StrokePainter& strokes = force.strokes;
    const QLineF arrow = force.placed.arrow(force.index);
    const QColor color = effortColor(force);
    const QPointF direction = unitAlong(arrow.p2() - arrow.p1());
    const std::optional<std::size_t> holder = force.shape().from;
    const bool onPost = holder && force.placed.scene.shapes[*holder].kind == ShapeKind::Block &&
                        std::abs(direction.y()) < 0.01;
    if (onPost)
        strokes.line({arrow.x1(), arrow.y1() - strokes.lineWidth(1.2), arrow.x1(),
                      force.placed.outline(*holder).top()},
                     strokes.pen(color, 1.4));
    strokes.arrow(arrow, color, 2.4);
    if (std::abs(direction.y()) < 0.01)
        strokes.name(force.shape().label, arrow.center() - QPointF(0, 3), {0, -1}, color);
    else
        strokes.name(force.shape().label, arrow.p2(), direction, color);
}

void paintTorque(const Subject& torque) {
    if (torque.amount() == 0 || std::isnan(torque.amount()))
        return;
    const std::optional<std::size_t> holder = torque.shape().from;
    const bool roundDisc = holder && torque.placed.scene.shapes[*holder].kind == ShapeKind::Disc;
    const double radius = roundDisc ? torque.placed.outline(*holder).width() / 2 + 0.17 * torque.block()
                                    : 0.66 * torque.block();
    const double sweep = (roundDisc ? 2.8 : 4.4) * std::tanh(0.9 * torque.amount());
    const QColor color = effortColor(torque);
    torque.strokes.arcArrow(torque.pixel(), radius, std::numbers::pi - sweep / 2, sweep, color, 2.2);
    torque.strokes.name(torque.shape().label, torque.pixel() - QPointF(radius, 0), {-1, 0}, color);
}

void paintLabel(const Subject& label) {
    label.strokes.name(label.shape().label, label.placed.exactPixel(label.index), {}, effortColor(label));
}

} // namespace oscilla::ui
