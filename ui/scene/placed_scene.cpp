#include "ui/scene/placed_scene.h"

#include "ui/scene/proportions.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

double lengthOf(QPointF vector) {
    return std::hypot(vector.x(), vector.y());
}

double distanceToSegment(QPointF pixel, const QLineF& line) {
    const QPointF along = unitAlong(line.p2() - line.p1());
    const double distance = std::clamp(QPointF::dotProduct(pixel - line.p1(), along), 0.0, line.length());
    return lengthOf(pixel - line.p1() - along * distance);
}

bool isWithin(const QRectF& box, QPointF point) {
    return point.x() >= box.left() && point.x() <= box.right() && point.y() >= box.top() &&
           point.y() <= box.bottom();
}

QPointF unitAlong(QPointF vector) {
    const double length = lengthOf(vector);
    return length > 1e-9 && std::isfinite(length) ? vector / length : QPointF(1, 0);
}

QPointF upwardNormal(QPointF direction) {
    const QPointF normal(direction.y(), -direction.x());
    return normal.y() > 1e-9 || (normal.y() > -1e-9 && normal.x() < 0) ? -normal : normal;
}

bool PlacedScene::canShow(std::size_t shape) const {
    for (std::size_t point = 0; point < scene.shapes[shape].points.size(); ++point)
        if (const QPointF at = pose.point(shape, point); !std::isfinite(at.x()) || !std::isfinite(at.y()))
            return false;
    const ShapeKind kind = scene.shapes[shape].kind;
    if (kind == ShapeKind::Disc || (kind == ShapeKind::Bob && scene.shapes[shape].points.size() > 1))
        return lengthOf(exactPixel(shape, 1) - exactPixel(shape)) <
               std::min(view.area.width(), view.area.height()) / 2 + 1;
    if (kind != ShapeKind::Polygon)
        return true;
    const double diagonal = lengthOf(view.area.bottomRight() - view.area.topLeft());
    for (std::size_t point = 2; point < scene.shapes[shape].points.size(); ++point)
        if (!(lengthOf(exactPixel(shape, point) - exactPixel(shape, 1)) < diagonal))
            return false;
    return true;
}

bool PlacedScene::shows(std::size_t shape, std::size_t point) const {
    return canShow(shape) && isWithin(view.area.adjusted(-1, -1, 1, 1), exactPixel(shape, point));
}

QPointF PlacedScene::exactPixel(std::size_t shape, std::size_t point) const {
    return view.pixelOf(shape, pose.point(shape, point));
}

QPointF PlacedScene::pixel(std::size_t shape, std::size_t point) const {
    const QPointF at = exactPixel(shape, point);
    const auto within = [](double value, double low, double high) {
        return value > low ? std::min(value, high) : low;
    };
    return {within(at.x(), view.area.left(), view.area.right()),
            within(at.y(), view.area.top(), view.area.bottom())};
}

QPolygonF PlacedScene::pixels(std::size_t shape, std::size_t firstPoint) const {
    QPolygonF polygon;
    for (std::size_t point = firstPoint; point < scene.shapes[shape].points.size(); ++point)
        polygon << pixel(shape, point);
    return polygon;
}

QRectF PlacedScene::outline(std::size_t index) const {
    const Shape& shape = scene.shapes[index];
    const QPointF at = pixel(index);
    const auto circle = [&](double radius) {
        return QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius);
    };
    if (shape.kind == ShapeKind::Disc || (shape.kind == ShapeKind::Bob && shape.points.size() > 1))
        return circle(lengthOf(pixel(index, 1) - at));
    if (shape.kind == ShapeKind::Gauge)
        return circle(0.17 * view.block);
    if (shape.kind == ShapeKind::Wall) {
        const double above = scene.stretched ? view.yScale : wallHeight * view.block;
        const double below = standsOnGround(scene, shape) ? groundDepth * view.block : above;
        const double depth = hatchDepth * view.blockWidth;
        const double left = pose.amount(index) > 0 ? at.x() - depth : at.x();
        return view.isRow ? QRectF(left, view.area.top(), depth, view.area.height())
                          : QRectF(left, at.y() - above, depth, above + below);
    }

    const QRectF unit = outlineOfMass(shape.kind, pose.amount(index), standsOnGround(scene, shape));
    QRectF box(at.x() + unit.left() * view.blockWidth, at.y() + unit.top() * view.block,
               unit.width() * view.blockWidth, unit.height() * view.block);
    box.moveLeft(std::max(view.area.left(), std::min(box.left(), view.area.right() - box.width())));
    box.moveTop(std::max(view.area.top(), std::min(box.top(), view.area.bottom() - box.height())));
    return box;
}

QPointF PlacedScene::faceOf(std::optional<std::size_t> holder, QPointF point, QPointF toward,
                            QPointF aside) const {
    const ShapeKind kind = holder ? scene.shapes[*holder].kind : ShapeKind::Frame;
    const QPointF start = point + aside;
    if (kind != ShapeKind::Block && kind != ShapeKind::Cart)
        return start;
    const QRectF box = outline(*holder);
    const auto run = [](double from, double pace, double low, double high) {
        return std::abs(pace) < 1e-9 ? std::numeric_limits<double>::max()
                                     : ((pace > 0 ? high : low) - from) / pace;
    };
    return start + toward * std::min(run(start.x(), toward.x(), box.left(), box.right()),
                                     run(start.y(), toward.y(), box.top(), box.bottom()));
}

QLineF PlacedScene::span(std::size_t index) const {
    const Shape& shape = scene.shapes[index];
    const QPointF from = pixel(index, 0);
    const QPointF to = pixel(index, 1);
    const QPointF along = unitAlong(to - from);
    const QPointF aside = upwardNormal(along) * shape.offset * view.block;
    if (shape.offset > overpassOffset)
        return {from + aside, to + aside};
    return {faceOf(shape.from, from, along, aside), faceOf(shape.to, to, -along, aside)};
}

QLineF PlacedScene::arrow(std::size_t index) const {
    const Shape& shape = scene.shapes[index];
    const QPointF given = (exactPixel(index, 1) - exactPixel(index, 0)) / view.xScale;
    // A direction shorter than 1 is taken as foreshortened.
    const QPointF direction = unitAlong(given) * (lengthOf(given) < 1 ? lengthOf(given) : 1);
    const double strength = std::isnan(pose.amount(index)) ? 0 : std::tanh(0.9 * pose.amount(index));
    const QPointF shaft = direction * strength * longestArrow * view.block;

    QPointF foot = pixel(index);
    const ShapeKind holder = shape.from ? scene.shapes[*shape.from].kind : ShapeKind::Frame;
    const bool level = std::abs(direction.y()) < 0.01;
    if (holder == ShapeKind::Block && level)
        foot.setY(outline(*shape.from).top() - 0.24 * view.block);
    else if (holder == ShapeKind::Bob)
        foot += unitAlong(shaft) * outline(*shape.from).width() / 2;
    else
        foot = faceOf(shape.from, foot, unitAlong(shaft));
    return {foot, foot + shaft};
}

} // namespace oscilla::ui
