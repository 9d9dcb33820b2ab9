#include "ui/charts/ticks.h"
#include "ui/scene/proportions.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr int mostScaleLines = 160;

/// The floor runs from wall to wall, and to the edge of the picture on a side that has none.
Reach floorReach(const Stage& stage) {
    Reach reach{stage.view.area.left(), stage.view.area.right()};
    Reach walls;
    const std::vector<Shape>& shapes = stage.scene.shapes;
    for (std::size_t i = 0; i < shapes.size(); ++i)
        if (shapes[i].kind == ShapeKind::Wall)
            walls.include(stage.pixel(i).x());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (shapes[i].kind != ShapeKind::Wall)
            continue;
        const double x = stage.pixel(i).x();
        if (stage.pose.amount(i) > 0 && x == walls.low)
            reach.low = x;
        if (stage.pose.amount(i) < 0 && x == walls.high)
            reach.high = x;
    }
    return reach;
}

void paintRuler(Easel& easel, const Viewport& view, const Reach& reach, double y) {
    const double step = roundStep(5 * easel.em() / view.xScale);
    const double first = std::ceil(view.worldAt({reach.low + 1.5 * easel.em(), 0}).x() / step);
    for (int tick = 0; tick < mostScaleLines; ++tick) {
        const double value = (first + tick) * step;
        const double x = view.pixelOf({value, 0}).x();
        if (!(x < reach.high - 1.5 * easel.em()))
            break;
        easel.line({x, y, x, y + 4}, easel.pen(easel.color(Ink::Role::Muted), 1));
        easel.note(value, {x, y + 3}, {0, 1});
    }
}

/// The lines of a lattice that run along `along`, one through each multiple of `across` from the origin.
void paintGridLines(Easel& easel, const QRectF& area, QPointF origin, QPointF along, QPointF across) {
    const QPointF direction = unitAlong(along);
    const QPointF normal(-direction.y(), direction.x());
    double pitch = std::abs(QPointF::dotProduct(across, normal));
    if (!(pitch > 1e-9))
        return;
    if (pitch < 12)
        pitch *= roundStep(12 / pitch);
    const double radius = lengthOf(area.bottomRight() - area.center());
    const double first = std::fmod(QPointF::dotProduct(origin - area.center(), normal), pitch);
    const int half = static_cast<int>(std::min(radius / pitch + 1, 1.0 * mostScaleLines));
    const QPen pen = easel.pen(easel.color(Ink::Role::Grid), 1);
    for (int i = -half; i <= half; ++i) {
        const QPointF through = area.center() + normal * (first + i * pitch);
        easel.line({through - direction * radius, through + direction * radius}, pen);
    }
}

} // namespace

void paintGrid(const Subject& grid) {
    const QPointF origin = grid.stage.exactPixel(grid.index, 0);
    const QPointF first = grid.stage.exactPixel(grid.index, 1) - origin;
    const QPointF second = grid.stage.exactPixel(grid.index, 2) - origin;
    paintGridLines(grid.easel, grid.stage.view.area, origin, first, second);
    paintGridLines(grid.easel, grid.stage.view.area, origin, second, first);
}

void paintGround(const Subject& ground) {
    Easel& easel = ground.easel;
    const Viewport& view = ground.stage.view;
    const Reach reach = floorReach(ground.stage);
    const double y = ground.pixel().y() + groundDepth * ground.block();
    const double depth = hatchDepth * ground.block();
    const QRectF bed(reach.low - depth, y, reach.span() + 2 * depth, depth);
    easel.hatch(bed, view.pixelOf({}).x());
    easel.line({reach.low, y, reach.high, y}, easel.pen(easel.faint(0.9), 1.7));
    if (ground.amount() != 0)
        paintRuler(easel, view, reach, bed.bottom());
}

void paintWall(const Subject& wall) {
    Easel& easel = wall.easel;
    const QRectF box = wall.stage.outline(wall.index);
    const double x = wall.pixel().x();
    easel.hatch(box, x);
    easel.line({x, box.top(), x, box.bottom() + easel.lineWidth(0.85)}, easel.pen(easel.faint(0.9), 1.7));
    easel.name(wall.shape().label, {x, box.top()}, {0, -1}, easel.color(Ink::Role::Text));
}

void paintPivot(const Subject& pivot) {
    Easel& easel = pivot.easel;
    const QPointF at = pivot.pixel();
    const double side = pivot.block();
    const QPen outline = easel.pen(easel.faint(0.9), 1.5);
    if (pivot.amount() != 0) {
        const double top = at.y() - 0.36 * side;
        easel.hatch({at.x() - 0.5 * side, top - hatchDepth * side, side, hatchDepth * side}, at.x());
        easel.painter.setPen(easel.pen(easel.faint(0.9), 1.2));
        easel.painter.setBrush(easel.faint(0.1));
        easel.painter.drawPolygon(QPolygonF{at, {at.x() - 0.2 * side, top}, {at.x() + 0.2 * side, top}});
        easel.line({at.x() - 0.5 * side, top, at.x() + 0.5 * side, top}, easel.pen(easel.faint(0.9), 1.7));
    }
    easel.dot(at, std::max(2.0, 0.085 * side), easel.color(Ink::Role::Paper), outline);
    easel.name(pivot.shape().label, at - QPointF(0.2 * side, 0), {-1, 0}, easel.color(Ink::Role::Text));
}

void paintLine(const Subject& line) {
    Easel& easel = line.easel;
    QPolygonF points;
    for (std::size_t point = 0; point < line.shape().points.size(); ++point)
        points << line.stage.exactPixel(line.index, point);
    if (line.shape().kind == ShapeKind::Curve)
        easel.trace(points, easel.pen(line.shape().body ? line.color() : easel.faint(0.7), 1.8));
    else
        easel.trace(points, easel.pen(line.shape().body ? line.color() : easel.faint(0.42), 1, {4, 3}));
    easel.name(line.shape().label, points.back(), unitAlong(points.back() - points[points.size() - 2]),
               easel.color(Ink::Role::Muted));
}

} // namespace oscilla::ui
