#include "ui/scene/proportions.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla::ui {

namespace {

QColor effortColor(const Subject& effort) {
    return effort.shape().body ? effort.color() : effort.easel.color(Ink::Role::Text);
}

QPointF pageDirection(double angle) {
    return {std::cos(angle), -std::sin(angle)};
}

} // namespace

void paintMark(const Subject& mark) {
    Easel& easel = mark.easel;
    const QPointF at = mark.stage.exactPixel(mark.index);
    const double side = mark.block();
    const double level = at.y() + dimensionDepth * side;
    const bool besideWorldLines =
        std::ranges::count(mark.stage.scene.shapes, ShapeKind::WorldLine, &Shape::kind) > 0;
    const double bottom = besideWorldLines  ? mark.stage.view.area.bottom() - 0.6 * easel.em()
                          : mark.shape().to ? level + 0.1 * side
                                            : at.y() + 0.9 * side;
    easel.line({at.x(), bottom, at.x(), at.y() - 0.8 * side}, easel.pen(easel.faint(0.42), 1, {4, 3}));
    if (!mark.shape().to) {
        easel.name(mark.shape().label, {at.x(), at.y() - 0.8 * side}, {0, -1}, easel.color(Ink::Role::Muted));
        return;
    }
    const double x = mark.pixel(1).x();
    easel.arrow({at.x(), level, x, level}, mark.color(), 1.4);
    easel.name(mark.shape().label, {(at.x() + x) / 2, level + 0.04 * side}, {0, 1}, mark.color());
}

void paintAngle(const Subject& angle) {
    if (!std::isfinite(angle.amount()))
        return;
    Easel& easel = angle.easel;
    const QPointF vertex = angle.pixel();
    const QPointF zero =
        unitAlong(angle.stage.exactPixel(angle.index, 1) - angle.stage.exactPixel(angle.index));
    const double radius = angleRadius * angle.block();
    const double start = std::atan2(-zero.y(), zero.x());
    const double sweep = std::remainder(angle.amount(), 2 * std::numbers::pi);
    easel.line({vertex, vertex + zero * 1.5 * radius}, easel.pen(easel.faint(0.42), 1, {4, 3}));
    easel.arcArrow(vertex, radius, start, sweep, angle.color(), 1.4);

    // The name stands in the middle of a wide angle, and slides out to the far side of a narrow one.
    const double halfName = 0.85 * easel.em() / radius;
    const double narrowness = std::clamp(2 - std::abs(sweep) / (1.5 * halfName), 0.0, 1.0);
    const QPointF outward =
        pageDirection(start + std::lerp(sweep / 2, std::min(sweep, 0.0) - halfName, narrowness));
    easel.name(angle.shape().label, vertex + outward * radius, outward, angle.color());
}

void paintForce(const Subject& force) {
    if (force.amount() == 0 || std::isnan(force.amount()))
        return;
    Easel& easel = force.easel;
    const QLineF arrow = force.stage.arrow(force.index);
    const QColor color = effortColor(force);
    const QPointF direction = unitAlong(arrow.p2() - arrow.p1());
    const std::optional<std::size_t> holder = force.shape().from;
    const bool onPost = holder && force.stage.scene.shapes[*holder].kind == ShapeKind::Block &&
                        std::abs(direction.y()) < 0.01;
    if (onPost)
        easel.line(
            {arrow.x1(), arrow.y1() - easel.lineWidth(1.2), arrow.x1(), force.stage.outline(*holder).top()},
            easel.pen(color, 1.4));
    easel.arrow(arrow, color, 2.4);
    if (std::abs(direction.y()) < 0.01)
        easel.name(force.shape().label, arrow.center() - QPointF(0, 3), {0, -1}, color);
    else
        easel.name(force.shape().label, arrow.p2(), direction, color);
}

void paintTorque(const Subject& torque) {
    if (torque.amount() == 0 || std::isnan(torque.amount()))
        return;
    const std::optional<std::size_t> holder = torque.shape().from;
    const bool roundDisc = holder && torque.stage.scene.shapes[*holder].kind == ShapeKind::Disc;
    const double radius =
        roundDisc ? torque.stage.outline(*holder).width() / 2 + 0.17 * torque.block() : 0.66 * torque.block();
    const double sweep = (roundDisc ? 2.8 : 4.4) * std::tanh(0.9 * torque.amount());
    const QColor color = effortColor(torque);
    torque.easel.arcArrow(torque.pixel(), radius, std::numbers::pi - sweep / 2, sweep, color, 2.2);
    torque.easel.name(torque.shape().label, torque.pixel() - QPointF(radius, 0), {-1, 0}, color);
}

void paintLabel(const Subject& label) {
    label.easel.name(label.shape().label, label.stage.exactPixel(label.index), {}, effortColor(label));
}

} // namespace oscilla::ui
