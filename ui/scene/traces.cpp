#include "core/base/number_text.h"
#include "ui/charts/ticks.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr int fadeSteps = 10;
constexpr std::size_t mostBeads = 90;

double secondsOf(const Subject& history) {
    if (history.shape().kind == ShapeKind::Gauge)
        return recentSeconds(history.setup);
    return history.amount() > 1e-150 && history.amount() < 1e150 ? history.amount() : 1;
}

/// The shape's past, placed by `pixelOf` and paler with age. A ghost's is finer and fainter.
template <class Placing>
void paintPast(const Subject& history, double palest, Placing pixelOf) {
    const double seconds = secondsOf(history);
    const std::vector<PastPoint> path = history.evaluator.path(history.index, history.lane, seconds);
    std::size_t next = 0;
    QPolygonF piece;
    for (int step = 0; step < fadeSteps && next < path.size(); ++step) {
        const double age = seconds * (step + 1) / fadeSteps;
        for (; next < path.size() && path[next].age <= age; ++next)
            piece << pixelOf(path[next]);
        if (next > 0 && next < path.size()) {
            const PastPoint& newer = path[next - 1];
            const double share = (age - newer.age) / (path[next].age - newer.age);
            piece << pixelOf(PastPoint{age, newer.point + share * (path[next].point - newer.point)});
        }
        const double strength = std::lerp(history.ghost ? 0.8 : 0.95, palest, step / (fadeSteps - 1.0));
        history.strokes.trace(piece, history.strokes.pen(history.strokes.theme.tint(history.ink(), strength),
                                                         history.ghost ? 1.2 : 1.7,
                                                         laneDashes(history.ghost ? history.laneIndex : 0)));
        if (!piece.isEmpty())
            piece = {piece.back()};
    }
}

/// Ticks at the two ends and the middle of the scale of a gauge or a wave, with numbers on one side of `x`.
void paintValueScale(const Subject& scale, double x, double side, double gap) {
    StrokePainter& strokes = scale.strokes;
    const QColor muted = strokes.color(Ink::Role::Muted);
    for (const double level : {-1, 0, 1}) {
        const double y = scale.placed.view.pixelOf({0, level}).y();
        strokes.line({x - 3, y, x + 3, y}, strokes.pen(muted, 1));
        strokes.note(level * scale.placed.view.ranges[scale.index], {x + side * gap, y}, {side, 0});
    }
}

/// Keeps the highest and the lowest point in each column of pixels.
QPolygonF thinnedToColumns(const QPolygonF& points) {
    QPolygonF kept;
    for (auto first = points.begin(); first != points.end();) {
        const auto last =
            std::find_if(first, points.end(), [&](QPointF point) { return point.x() >= first->x() + 1; });
        const auto [low, high] =
            std::minmax_element(first, last, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        kept << *std::min(low, high);
        if (std::abs(high->y() - low->y()) > 1)
            kept << *std::max(low, high);
        first = last;
    }
    return kept;
}

} // namespace

void paintTrail(const Subject& trail) {
    paintPast(trail, 0.1, [&](const PastPoint& past) { return trail.placed.view.pixelOf(past.point); });
}

void paintWorldLine(const Subject& line) {
    StrokePainter& strokes = line.strokes;
    const Viewport& view = line.placed.view;
    const double top = line.pixel().y() + 0.42 * view.block;
    const double pixelsPerSecond = (view.area.bottom() - 0.6 * strokes.em() - top) / secondsOf(line);
    paintPast(line, 0.25, [&](const PastPoint& past) {
        return QPointF(view.pixelOf(past.point).x(), top + past.age * pixelsPerSecond);
    });

    // The first world line carries the scale of time for all.
    const std::vector<Shape>& shapes = line.placed.scene.shapes;
    if (line.ghost || &*std::ranges::find(shapes, ShapeKind::WorldLine, &Shape::kind) != &line.shape() ||
        !strokes.hasRoomForNames() || !(pixelsPerSecond > 0))
        return;
    const double step = roundStep(2.2 * strokes.em() / pixelsPerSecond);
    const double x = view.area.left() + 0.9 * strokes.em();
    for (int tick = 1; tick * step <= secondsOf(line) * 1.0001; ++tick) {
        const double y = top + tick * step * pixelsPerSecond;
        if (y > top + 0.7 * view.block)
            strokes.note(roundedText(tick * step) + " s ago", {x, y}, {1, 0});
    }
}

void paintGauge(const Subject& gauge) {
    StrokePainter& strokes = gauge.strokes;
    const Viewport& view = gauge.placed.view;
    const QRectF bead = gauge.placed.outline(gauge.index);
    const double x = gauge.pixel().x();
    const double top = view.pixelOf({0, 1}).y();
    const double width =
        std::max(0.5 * view.xScale, std::min(0.8 * view.xScale, view.xScale - 4.5 * strokes.em()));
    if (!gauge.ghost) {
        strokes.line({x - width, view.area.center().y(), x, view.area.center().y()},
                     strokes.pen(strokes.faint(0.3), 1, {4, 3}));
        strokes.line({x, top, x, view.pixelOf({0, -1}).y()}, strokes.pen(strokes.faint(0.6), 1.4));
        paintValueScale(gauge, x, 1, bead.width() / 2);
        if (gauge.index == 0)
            strokes.note(roundedText(secondsOf(gauge)) + " s ago", {x - width, view.pixelOf({0, -1}).y() + 2},
                         {1, 1});
        strokes.name(gauge.shape().label, {x, top - bead.height() / 2}, {0, -1},
                     strokes.color(Ink::Role::Text));
    }
    paintPast(gauge, 0.15, [&](const PastPoint& past) {
        return QPointF(x - width * past.age / secondsOf(gauge), view.pixelOf(gauge.index, past.point).y());
    });
    strokes.dot(bead.center(), bead.width() / 2,
                gauge.ghost ? QColor() : strokes.theme.tint(gauge.ink(), 0.3),
                gauge.ghost ? gauge.ghostPen() : strokes.pen(gauge.color(), gauge.highlighted ? 2.8 : 1.9));
}

void paintWave(const Subject& wave) {
    StrokePainter& strokes = wave.strokes;
    const QPolygonF points = wave.placed.pixels(wave.index);
    const QPolygonF curve = thinnedToColumns(points);
    if (wave.ghost) {
        strokes.trace(curve, strokes.pen(wave.color(), 1.3, laneDashes(wave.laneIndex)));
        return;
    }

    const QRectF& area = wave.placed.view.area;
    const double axis = area.center().y();
    const double margin = std::min(3.6 * emOf(strokes.theme.font), 0.12 * area.width());
    strokes.line({area.left() + margin, axis, area.right() - margin, axis},
                 strokes.pen(strokes.faint(0.42), 1, {4, 3}));
    paintValueScale(wave, area.left() + margin, -1, 0.2 * wave.block());
    strokes.note(wave.shape().label, {area.center().x(), area.bottom() - 2}, {0, -1});

    const bool beaded = wave.shape().points.size() <= mostBeads;
    QList<QLineF> stems;
    const qsizetype stride = beaded ? 1 : points.size() / 120 + 1;
    for (qsizetype i = 0; i < points.size(); i += stride)
        stems << QLineF(points[i], {points[i].x(), axis});
    strokes.lines(stems, strokes.pen(strokes.theme.tint(wave.ink(), 0.3), 1));
    strokes.trace(curve, strokes.pen(wave.color(), beaded ? 1.3 : 1.9));
    if (!beaded)
        return;
    const double radius =
        std::clamp(0.24 * area.width() / static_cast<double>(points.size()), 1.5, 0.1 * wave.block() + 1.5);
    for (const QPointF& point : points)
        strokes.dot(point, radius, wave.color());
}

} // namespace oscilla::ui
