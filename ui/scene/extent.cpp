#include "ui/scene/extent.h"

#include "core/linalg/matrix_parts.h"
#include "core/model/scene/rounding_noise.h"
#include "core/simulation/live/runaway.h"
#include "core/simulation/starts/starts_frame.h"
#include "ui/scene/noise_floor.h"
#include "ui/scene/proportions.h"

#include <QLineF>
#include <QMarginsF>

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr double largestDrawn = 1e150;
constexpr std::size_t mostFittedStarts = 24;

/// The room that a shape takes round each of its points, in block sides.
QMarginsF roomAround(const Shape& shape, double amount) {
    using enum ShapeKind;
    switch (shape.kind) {
    case Ground: return {0, 0, 0, groundDepth + hatchDepth + (amount != 0 ? 0.4 : 0)};
    case Wall: return {hatchDepth, wallHeight, hatchDepth, wallHeight};
    case Mark: return {0, 0.8, 0, shape.to ? dimensionDepth + 0.4 : 0.9};
    case WorldLine: return {0, 0, 0, 2.7};
    case Angle: return {0.6, 0.6, 0.6, 0.6};
    case Spring:
    case Stop:
    case Plunger:
    case Rubbing:
    case Dashpot: return {0, std::max(shape.offset, 0.0) + 0.5, 0, 0.3};
    case Block:
    case Cart:
    case Bob: {
        const QRectF outline = outlineOfMass(shape.kind, amount, false);
        return {outline.right(), outline.bottom(), outline.right(), outline.bottom()};
    }
    case Coil: return {0.5, 0.5, 0.5, 0.5};
    case Surface: return {hatchDepth, hatchDepth, hatchDepth, hatchDepth};
    case Pivot: return {0.5, 0.55, 0.5, amount < 0 ? 0.55 : 0.2};
    case Force: return {0.8, 1.25, 0.8, 0.5};
    case Torque: return {1.25, 0.7, 0.7, 0.7};
    case Label: return {0.7, 0.6, 0.7, 0.6};
    default: return {};
    }
}

bool isFixedShape(const Graph& graph, const Shape& shape) {
    return std::ranges::all_of(shape.points, [&](const ScenePoint& point) {
        return graph[point.x].dependence.fixed() && graph[point.y].dependence.fixed();
    });
}

void includeShape(Extent& extent, const Scene& scene, std::size_t index, const Pose& pose) {
    using enum ShapeKind;
    const Shape& shape = scene.shapes[index];
    if (scene.stretched) {
        Interval values;
        for (std::size_t point = 0; point < shape.points.size(); ++point) {
            extent.x.include(pose.point(index, point).x());
            values.include(std::abs(pose.point(index, point).y()));
        }
        extent.peaks[index] = std::max(values.high, 0.0);
        return;
    }

    QMarginsF room = roomAround(shape, pose.amount(index)) * pose.size();
    if (shape.kind == Disc || (shape.kind == Bob && shape.points.size() > 1))
        room =
            QMarginsF() + (QLineF(pose.point(index, 0), pose.point(index, 1)).length() + 0.08 * pose.size());
    const bool onlyFirst = shape.kind == Disc || shape.kind == Bob || shape.kind == Force ||
                           shape.kind == Angle || shape.kind == Surface || shape.kind == Coil;
    for (std::size_t point = 0; point < (onlyFirst ? 1 : shape.points.size()); ++point) {
        const QPointF at = pose.point(index, point);
        if (shape.kind != Ground)
            extent.x.include({at.x() - room.left(), at.x() + room.right()});
        extent.y.include({at.y() - room.bottom(), at.y() + room.top()});
    }
}

} // namespace

void Interval::include(double value) {
    if (std::abs(value) < largestDrawn) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
}

void Interval::include(const Interval& other) {
    include(other.low);
    include(other.high);
}

void Extent::include(const Extent& other) {
    x.include(other.x);
    y.include(other.y);
    peaks.resize(other.peaks.size());
    for (std::size_t i = 0; i < peaks.size(); ++i)
        peaks[i] = std::max(peaks[i], other.peaks[i]);
}

Extent extentOf(const Model& model, const Pose& pose, ShapeChoice choice) {
    const Scene& scene = *model.scene;
    Extent extent;
    extent.peaks.resize(scene.stretched ? scene.shapes.size() : 0);
    for (std::size_t i = 0; i < scene.inView.size(); ++i) {
        extent.x.include(pose.inView(i).x());
        extent.y.include(pose.inView(i).y());
    }
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (shape.kind != ShapeKind::Grid && shape.kind != ShapeKind::Frame &&
            (choice == ShapeChoice::All || isFixedShape(model.graph, shape)))
            includeShape(extent, scene, i, pose);
    }
    return extent;
}

Extent extentNow(SceneEvaluator& evaluator, const Frame& frame, std::span<const std::size_t> lanes) {
    const std::vector<Shape>& shapes = evaluator.scene().shapes;
    Extent extent;
    for (const std::size_t lane : lanes) {
        extent.include(extentOf(evaluator.model(), evaluator.pose(frame.lanes[lane])));
        // A peak between two frames is in the trace, though no pose on the screen had it.
        for (std::size_t i = 0; i < shapes.size(); ++i)
            if (shapes[i].kind == ShapeKind::Gauge)
                for (const PastPoint& past : evaluator.path(i, frame.lanes[lane], recentSeconds(frame.setup)))
                    if (const double size = std::abs(past.point.y()); size < largestDrawn)
                        extent.peaks[i] = std::max(extent.peaks[i], size);
    }
    // A sample will do, but only of starts that have not flown off.
    const std::size_t count =
        frame.starts && lanes[0] < frame.starts->states.size() ? frame.starts->list->size() : 0;
    for (std::size_t start = 1; start < count; start += 1 + count / mostFittedStarts) {
        const std::span<const double> state = frame.starts->state(lanes[0], start);
        if (largestMagnitude(state) < 100 * (1 + largestMagnitude(frame.starts->list->state(start)) +
                                             largestMagnitude(frame.lanes[lanes[0]].state)))
            extent.include(extentOf(evaluator.model(), evaluator.pose(frame.lanes[lanes[0]], state)));
    }
    return extent;
}

Extent extentOfPast(SceneEvaluator& evaluator, const Frame& frame, std::span<const std::size_t> lanes,
                    double seconds) {
    Extent extent = extentNow(evaluator, frame, lanes);
    const auto include = [&](const Pose& pose) { extent.include(extentOf(evaluator.model(), pose)); };
    for (const std::size_t lane : lanes)
        evaluator.visitPast(frame.lanes[lane], seconds, include);
    const std::size_t traced = frame.starts ? frame.starts->traced.size() : 0;
    for (std::size_t k = 0; k < traced; k += 1 + traced / mostFittedStarts)
        if (const LaneFrame& lane = frame.starts->traced[k].lane; !hasRunAway(lane, frame))
            evaluator.visitPast(lane, seconds, include, 60);
    return extent;
}

void settlePeaks(Extent& extent, const Frame& frame) {
    const Model& model = *frame.setup.model;
    std::vector<double> floors;
    for (std::size_t i = 0; i < extent.peaks.size(); ++i) {
        double& peak = extent.peaks[i];
        if (peak == 0 || peak > loudestNoise)
            continue;
        if (floors.empty())
            floors = noiseFloorOf(frame.setup, solidLane(frame));
        double noise = 0;
        double largest = 0;
        for (const std::size_t state : model.scene->shapes[i].drags) {
            noise = std::max(noise, floors[state]);
            largest = std::max(largest, largestSoFar(model, solidLane(frame), state));
        }
        if (peak <= std::max(noise, restingShare * largest))
            peak = largest > std::min(noise, loudestNoise) ? largest : 0;
    }
}

} // namespace oscilla::ui
