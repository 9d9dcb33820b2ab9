#pragma once

#include "core/eval/evaluator.h"
#include "core/model/scene/scene.h"
#include "core/simulation/frame.h"

#include <QPointF>

#include <functional>
#include <map>

namespace oscilla::ui {

/// A scene's expressions as numbers, at one moment of one lane.
class Pose {
public:
    QPointF point(std::size_t shape, std::size_t index = 0) const {
        return pointAt(start(shape) + 1 + 2 * index);
    }
    double amount(std::size_t shape) const { return values_[start(shape)]; }
    double size() const { return values_[0]; }
    QPointF inView(std::size_t index) const { return pointAt(1 + 2 * index); }

private:
    friend class SceneEvaluator;

    std::size_t start(std::size_t shape) const { return (*starts_)[shape]; }
    QPointF pointAt(std::size_t place) const { return {values_[place], values_[place + 1]}; }

    std::shared_ptr<const std::vector<std::size_t>> starts_;
    std::vector<double> values_;
};

/// The lane that is drawn solid, fitted and grabbed: the first method that has not run away; else the first
/// that still runs; else the first.
std::size_t solidLaneOf(const Frame& frame);
inline const LaneFrame& solidLane(const Frame& frame) {
    return frame.lanes[solidLaneOf(frame)];
}

/// How much of the past a gauge's trace and a row's bars show: a round part of the charts' duration.
double recentSeconds(const Setup& setup);
/// How long a scale remembers a large value.
double rememberedSeconds(const Setup& setup);

using RowVisitor =
    std::function<void(double time, std::span<const double> state, std::span<const double> inputs)>;

/// Visits about `mostRows` rows at most of the lane's last `seconds`, oldest first. Only these states take
/// their past values, and only if the recording keeps them.
void visitRows(const Model& model, const LaneFrame& lane, double seconds,
               const std::vector<std::size_t>& states, std::size_t mostRows, const RowVisitor& visit);

struct PastPoint {
    double age = 0;
    QPointF point;
};

/// Evaluates a model's scene, now and along a lane's recording.
class SceneEvaluator {
public:
    explicit SceneEvaluator(ModelPtr model);

    const Model& model() const { return *model_; }
    const Scene& scene() const { return *model_->scene; }
    /// Call it before the first pose, and whenever the values may have changed.
    void setParameters(const std::vector<double>& parameters);

    Pose pose(const LaneFrame& lane) { return pose(lane, lane.state); }
    Pose pose(const LaneFrame& lane, std::span<const double> state);

    /// Poses spread over the last `seconds` of the lane: fewer, the larger the scene.
    void visitPast(const LaneFrame& lane, double seconds, const std::function<void(const Pose&)>& visit,
                   std::size_t mostRows = std::numeric_limits<std::size_t>::max());
    /// Where the point of a trail, a world line or a gauge has been, from now back.
    std::vector<PastPoint> path(std::size_t shape, const LaneFrame& lane, double seconds);

private:
    struct Tracer {
        Evaluator evaluator;
        std::vector<std::size_t> states;
    };

    ModelPtr model_;
    Pose blank_;
    Tracer whole_;
    std::map<std::size_t, Tracer> tracers_;
    std::optional<std::vector<double>> parameters_;
};

} // namespace oscilla::ui
