#include "ui/scene/grip.h"

#include "core/base/lists.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr double gripSlack = 5; // Pixels.
constexpr int mostReachSteps = 80;

QPointF quarterTurned(QPointF vector) {
    return {-vector.y(), vector.x()};
}

std::size_t nearestColumn(const PlacedScene& placed, std::size_t wave, QPointF pixel) {
    const QPolygonF points = placed.pixels(wave);
    const auto apart = [&](QPointF point) { return std::abs(point.x() - pixel.x()); };
    return static_cast<std::size_t>(std::ranges::min_element(points, {}, apart) - points.begin());
}

bool shapeCovers(const PlacedScene& placed, std::size_t index, QPointF pixel) {
    using enum ShapeKind;
    switch (placed.scene.shapes[index].kind) {
    case Wall:
    case Block:
    case Cart:
        return placed.outline(index).adjusted(-gripSlack, -gripSlack, gripSlack, gripSlack).contains(pixel);
    case Bob:
    case Disc:
    case Gauge: {
        const QRectF box = placed.outline(index);
        return lengthOf(pixel - box.center()) < box.width() / 2 + gripSlack;
    }
    case Spring:
    case Dashpot:
    case Stop:
    case Plunger:
    case Rubbing:
        return distanceToSegment(pixel, placed.span(index)) < std::max(gripSlack, 0.2 * placed.view.block);
    case Rod: {
        // The part by the hinge has no leverage, and is left to the body that carries it.
        const QLineF rod(placed.pixel(index, 0), placed.pixel(index, 1));
        return distanceToSegment(pixel, {rod.pointAt(0.3), rod.p2()}) < gripSlack + 1;
    }
    case Force: return distanceToSegment(pixel, placed.arrow(index)) < gripSlack;
    case Polygon:
        return placed.pixels(index, 1).containsPoint(pixel, Qt::WindingFill) ||
               lengthOf(pixel - placed.pixel(index)) < 2 * gripSlack;
    case Wave:
        return lengthOf(pixel - placed.pixel(index, nearestColumn(placed, index, pixel))) < 4 * gripSlack;
    default: return false;
    }
}

/// The smallest change that would move the grip by `wanted`, held back by `damping`: Jᵀ (J Jᵀ + λ I)⁻¹ r.
std::vector<double> dampedStep(const std::vector<QPointF>& slopes, QPointF wanted, double damping) {
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const QPointF& slope : slopes) {
        xx += slope.x() * slope.x();
        xy += slope.x() * slope.y();
        yy += slope.y() * slope.y();
    }
    const double lambda = damping * (xx + yy);
    const double determinant = (xx + lambda) * (yy + lambda) - xy * xy;
    const QPointF pull(((yy + lambda) * wanted.x() - xy * wanted.y()) / determinant,
                       ((xx + lambda) * wanted.y() - xy * wanted.x()) / determinant);
    return listOf(slopes, [&](QPointF slope) { return QPointF::dotProduct(slope, pull); });
}

} // namespace

QPointF Grip::pixel(const PlacedScene& placed) const {
    const QPointF origin = placed.exactPixel(shape, point);
    if (onBody.isNull())
        return origin + offset;
    const QPointF axis = placed.exactPixel(shape, 1) - origin;
    return origin + onBody.x() * axis + onBody.y() * quarterTurned(axis);
}

std::vector<std::size_t> Grip::states(const Scene& scene) const {
    const Shape& held = scene.shapes[shape];
    return held.kind == ShapeKind::Wave ? std::vector{held.drags[point]} : held.drags;
}

std::optional<std::size_t> shapeAt(const PlacedScene& placed, QPointF pixel,
                                   const std::function<bool(const Shape&)>& wanted) {
    const std::vector<Shape>& shapes = placed.scene.shapes;
    std::optional<std::size_t> top;
    for (std::size_t i = 0; i < shapes.size(); ++i)
        if (wanted(shapes[i]) && (!top || shapes[i].kind >= shapes[*top].kind) && placed.canShow(i) &&
            shapeCovers(placed, i, pixel))
            top = i;
    return top;
}

std::optional<Grip> gripAt(const PlacedScene& placed, QPointF pixel) {
    const auto index = shapeAt(placed, pixel, [](const Shape& shape) { return !shape.drags.empty(); });
    if (!index)
        return std::nullopt;
    const ShapeKind kind = placed.scene.shapes[*index].kind;
    Grip grip{*index, kind == ShapeKind::Wave ? nearestColumn(placed, *index, pixel) : 0};
    const QPointF arm = pixel - placed.pixel(*index, grip.point);
    if (kind != ShapeKind::Disc && kind != ShapeKind::Rod && kind != ShapeKind::Polygon) {
        grip.offset = arm;
        return grip;
    }

    const QPointF axis = placed.pixel(*index, 1) - placed.pixel(*index, 0);
    const double square = QPointF::dotProduct(axis, axis);
    // A polygon that travels is held by its centre, so that dragging it does not depend on its attitude.
    if (square < 1 || (kind == ShapeKind::Polygon && placed.scene.shapes[*index].drags.size() > 1))
        grip.offset = arm;
    else
        grip.onBody =
            QPointF(QPointF::dotProduct(arm, axis), QPointF::dotProduct(arm, quarterTurned(axis))) / square;
    // Near its axle a disc would spin wildly.
    if (kind == ShapeKind::Disc && lengthOf(grip.onBody) < 0.25)
        grip.onBody = {1, 0};
    return grip;
}

std::vector<Grip> handlesOf(const Scene& scene) {
    std::vector<Grip> handles;
    for (std::size_t index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        const bool repeatsItsEnd =
            shape.kind == ShapeKind::Rod && shape.to && scene.shapes[*shape.to].drags == shape.drags;
        if (shape.drags.empty() || repeatsItsEnd)
            continue;
        if (shape.kind == ShapeKind::Wave)
            for (std::size_t point = 0; point < shape.points.size(); ++point)
                handles.push_back({index, point});
        else if (shape.kind == ShapeKind::Disc || shape.kind == ShapeKind::Rod)
            handles.push_back({index, 0, {0.8, 0}});
        else if (shape.kind == ShapeKind::Polygon && shape.drags.size() == 1)
            handles.push_back({index, 0, {0.5, 0}});
        else
            handles.push_back({index});
    }
    return handles;
}

std::vector<StateValue> statesReaching(QPointF target, const Grip& grip, std::span<const StateValue> start,
                                       SceneEvaluator& evaluator, const LaneFrame& lane,
                                       const Viewport& view) {
    std::vector<double> state = lane.state;
    const auto pixelFor = [&](const std::vector<StateValue>& values) {
        for (const StateValue& value : values)
            state[value.state] = value.value;
        return grip.pixel({evaluator.scene(), view, evaluator.pose(lane, state)});
    };

    std::vector<StateValue> best(start.begin(), start.end());
    QPointF at = pixelFor(best);
    double damping = 1e-4;
    for (int round = 0; round < mostReachSteps && damping < 1e4 && lengthOf(target - at) > 1e-7; ++round) {
        std::vector<QPointF> slopes;
        for (std::size_t i = 0; i < best.size(); ++i) {
            std::vector<StateValue> nudged = best;
            const double nudge = 1e-6 * std::max(1.0, std::abs(best[i].value));
            nudged[i].value += nudge;
            slopes.push_back((pixelFor(nudged) - at) / nudge);
        }
        // Short strides keep a linkage on its branch; a body far out of sight comes back in a few.
        const double distance = lengthOf(target - at);
        const double stride =
            view.area.contains(at) ? std::min(distance, std::max(view.block, distance / 4)) : distance;
        const std::vector<double> step = dampedStep(slopes, (target - at) * (stride / distance), damping);
        std::vector<StateValue> trial = best;
        for (std::size_t i = 0; i < trial.size(); ++i)
            trial[i].value += step[i];
        const QPointF reached = pixelFor(trial);
        if (lengthOf(target - reached) < distance) {
            best = trial;
            at = reached;
            damping = std::max(damping / 10, 1e-8);
        } else {
            damping *= 10;
        }
    }
    return best;
}

} // namespace oscilla::ui
