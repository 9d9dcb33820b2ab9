#include "ui/charts/ticks.h"
#include "ui/scene/proportions.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr int mostScaleLines = 160;

/// The floor runs from wall to wall, and to the edge of the picture on a side that has none.
Interval floorEnds(const PlacedScene& placed) {
    Interval ends{placed.view.area.left(), placed.view.area.right()};
    Interval walls;
    const std::vector<Shape>& shapes = placed.scene.shapes;
    for (std::size_t i = 0; i < shapes.size(); ++i)
        if (shapes[i].kind == ShapeKind::Wall)
            walls.include(placed.pixel(i).x());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (shapes[i].kind != ShapeKind::Wall)
            continue;
        const double x = placed.pixel(i).x();
        if (placed.pose.amount(i) > 0 && x == walls.low)
            ends.low = x;
        if (placed.pose.amount(i) < 0 && x == walls.high)
            ends.high = x;
    }
    return ends;
}

void paintRuler(StrokePainter& strokes, const Viewport& view, const Interval& ends, double y) {
    const double step = roundStep(5 * strokes.em() / view.xScale);
    const double first = std::ceil(view.worldAt({ends.low + 1.5 * strokes.em(), 0}).x() / step);
    for (int tick = 0; tick < mostScaleLines; ++tick) {
        const double value = (first + tick) * step;
        const double x = view.pixelOf({value, 0}).x();
        if (!(x < ends.high - 1.5 * strokes.em()))
            break;
        strokes.line({x, y, x, y + 4}, strokes.pen(strokes.color(Ink::Role::Muted), 1));
        strokes.note(value, {x, y + 3}, {0, 1});
    }
}

/// The lines of a lattice that run along `along`, one through each multiple of `across` from the origin.
void paintGridLines(StrokePainter& strokes, const QRectF& area, QPointF origin, QPointF along,
                    QPointF across) {
    const QPointF direction = unitAlong(along);
    const QPointF normal(-direction.y(), direction.x());
    double pitch = std::abs(QPointF::dotProduct(across, normal));
    if (!(pitch > 1e-9 && std::isfinite(pitch)))
        return;
    if (pitch < 12)
        pitch *= roundStep(12 / pitch);
    const double radius = lengthOf(area.bottomRight() - area.center());
    const double first = std::fmod(QPointF::dotProduct(origin - area.center(), normal), pitch);
    const int half = static_cast<int>(std::min(radius / pitch + 1, 1.0 * mostScaleLines));
    const QPen pen = strokes.pen(strokes.color(Ink::Role::Grid), 1);
    for (int i = -half; i <= half; ++i) {
        const QPointF through = area.center() + normal * (first + i * pitch);
        strokes.line({through - direction * radius, through + direction * radius}, pen);
    }
}

} // namespace

void paintGrid(const Subject& grid) {
    const QPointF origin = grid.placed.exactPixel(grid.index, 0);
    const QPointF first = grid.placed.exactPixel(grid.index, 1) - origin;
    const QPointF second = grid.placed.exactPixel(grid.index, 2) - origin;
    paintGridLines(grid.strokes, grid.placed.view.area, origin, first, second);
    paintGridLines(grid.strokes, grid.placed.view.area, origin, second, first);
}

void paintGround(const Subject& ground) {
    StrokePainter& strokes = ground.strokes;
    const Viewport& view = ground.placed.view;
    const Interval ends = floorEnds(ground.placed);
    const double y = ground.pixel().y() + groundDepth * ground.block();
    const double depth = hatchDepth * ground.block();
    const QRectF bed(ends.low - depth, y, ends.span() + 2 * depth, depth);
    strokes.hatch(bed, view.pixelOf({}).x());
    strokes.line({ends.low, y, ends.high, y}, strokes.pen(strokes.faint(0.9), 1.7));
    if (ground.amount() != 0)
        paintRuler(strokes, view, ends, bed.bottom());
}

void paintWall(const Subject& wall) {
    StrokePainter& strokes = wall.strokes;
    const QRectF box = wall.placed.outline(wall.index);
    const double x = wall.pixel().x();
    strokes.hatch(box, x);
    strokes.line({x, box.top(), x, box.bottom() + strokes.lineWidth(0.85)},
                 strokes.pen(strokes.faint(0.9), 1.7));
    strokes.name(wall.shape().label, {x, box.top()}, {0, -1}, strokes.color(Ink::Role::Text));
}

void paintSurface(const Subject& surface) {
    StrokePainter& strokes = surface.strokes;
    const QRectF& area = surface.placed.view.area;
    const QPointF origin = surface.placed.exactPixel(surface.index);
    const QPointF along = unitAlong(surface.placed.exactPixel(surface.index, 1) - origin);
    const double middle = QPointF::dotProduct(area.center() - origin, along);
    const double reach = lengthOf(area.bottomRight() - area.center());
    const QLineF line(origin + along * (middle - reach), origin + along * (middle + reach));
    if (surface.amount() == 0)
        return strokes.line(line, strokes.pen(strokes.faint(0.5), 1.3, {9, 3, 1.5, 3}));
    constexpr double pitch = 7;
    const QPointF slant = (QPointF(-along.y(), along.x()) - along) * hatchDepth * surface.block();
    QList<QLineF> hatching;
    for (int stroke = 0; stroke * pitch < 2 * reach; ++stroke) {
        const QPointF root = origin + along * pitch * (std::floor((middle - reach) / pitch) + stroke);
        hatching << QLineF(root, root + slant);
    }
    strokes.lines(hatching, strokes.pen(strokes.faint(0.5), 1));
    strokes.line(line, strokes.pen(strokes.faint(0.9), 1.7));
}

void paintPivot(const Subject& pivot) {
    StrokePainter& strokes = pivot.strokes;
    const QPointF at = pivot.pixel();
    const double side = pivot.block();
    const QPen outline = strokes.pen(strokes.faint(0.9), 1.5);
    if (pivot.amount() != 0) {
        const bool stands = pivot.amount() < 0;
        const double top = at.y() + (stands ? 0.36 : -0.36) * side;
        strokes.hatch({at.x() - 0.5 * side, top - (stands ? 0 : hatchDepth * side), side, hatchDepth * side},
                      at.x());
        strokes.painter.setPen(strokes.pen(strokes.faint(0.9), 1.2));
        strokes.painter.setBrush(strokes.faint(0.1));
        strokes.painter.drawPolygon(QPolygonF{at, {at.x() - 0.2 * side, top}, {at.x() + 0.2 * side, top}});
        strokes.line({at.x() - 0.5 * side, top, at.x() + 0.5 * side, top},
                     strokes.pen(strokes.faint(0.9), 1.7));
    }
    strokes.dot(at, std::max(2.0, 0.085 * side), strokes.color(Ink::Role::Paper), outline);
    strokes.name(pivot.shape().label, at - QPointF(0.2 * side, 0), {-1, 0}, strokes.color(Ink::Role::Text));
}

void paintLine(const Subject& line) {
    StrokePainter& strokes = line.strokes;
    QPolygonF points;
    for (std::size_t point = 0; point < line.shape().points.size(); ++point)
        points << line.placed.exactPixel(line.index, point);
    if (line.shape().kind == ShapeKind::Curve)
        strokes.trace(points, strokes.pen(line.shape().body ? line.color() : strokes.faint(0.7), 1.8));
    else
        strokes.trace(points, strokes.pen(line.shape().body ? line.color() : strokes.faint(0.42), 1, {4, 3}));
    strokes.name(line.shape().label, points.back(), unitAlong(points.back() - points[points.size() - 2]),
                 strokes.color(Ink::Role::Muted));
}

} // namespace oscilla::ui
