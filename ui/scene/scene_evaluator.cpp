#include "ui/scene/scene_evaluator.h"

#include "core/model/scene/scene_layout.h"
#include "core/simulation/live/runaway.h"
#include "ui/charts/ticks.h"

#include <algorithm>

namespace oscilla::ui {

namespace {

constexpr std::size_t mostPathRows = 700;
constexpr std::size_t mostGaugeRows =
    6000; // More than a recording keeps of that span, so no spike is skipped.
constexpr std::size_t valuesForThePast = 200'000;

} // namespace

std::size_t solidLaneOf(const Frame& frame) {
    std::optional<std::size_t> running;
    for (std::size_t index = 0; index < frame.lanes.size(); ++index) {
        const LaneFrame& lane = frame.lanes[index];
        if (lane.role != LaneRole::Method || lane.hasFailed())
            continue;
        if (!hasRunAway(lane, frame))
            return index;
        running = running.value_or(index);
    }
    return running.value_or(0);
}

double recentSeconds(const Setup& setup) {
    return roundStep(std::clamp(setup.until / 6, 1e-150, 1e150));
}

double rememberedSeconds(const Setup& setup) {
    return 6 * recentSeconds(setup);
}

SceneEvaluator::SceneEvaluator(ModelPtr model) : model_(std::move(model)) {
    std::vector<Expr> roots{scene().size};
    for (const ScenePoint& point : scene().inView)
        roots.insert(roots.end(), {point.x, point.y});
    std::vector<std::size_t> starts;
    for (const Shape& shape : scene().shapes) {
        if (shape.kind == ShapeKind::Trail || shape.kind == ShapeKind::WorldLine ||
            shape.kind == ShapeKind::Gauge) {
            const std::array point{shape.points[0].x, shape.points[0].y};
            tracers_[starts.size()] = {Evaluator(model_->graph, point, Engine::Tape),
                                       statesIn(model_->graph, point)};
        }
        starts.push_back(roots.size());
        roots.push_back(shape.amount);
        for (const ScenePoint& point : shape.points)
            roots.insert(roots.end(), {point.x, point.y});
    }
    whole_ = {Evaluator(model_->graph, roots, Engine::Tape), statesIn(model_->graph, roots)};
    blank_.starts_ = std::make_shared<std::vector<std::size_t>>(std::move(starts));
    blank_.values_.resize(roots.size());
}

void SceneEvaluator::setParameters(const std::vector<double>& parameters) {
    if (parameters_ == parameters)
        return;
    parameters_ = parameters;
    whole_.evaluator.setParameters(parameters);
    for (auto& [shape, tracer] : tracers_)
        tracer.evaluator.setParameters(parameters);
}

Pose SceneEvaluator::pose(const LaneFrame& lane, std::span<const double> state) {
    Pose pose = blank_;
    whole_.evaluator.evaluate(lane.time, state, lane.inputs, pose.values_);
    return pose;
}

void SceneEvaluator::visitPast(const LaneFrame& lane, double seconds,
                               const std::function<void(const Pose&)>& visit, std::size_t mostRows) {
    Pose pose = blank_;
    mostRows = std::min(mostRows, std::max<std::size_t>(valuesForThePast / pose.values_.size(), 8));
    visitRows(*model_, lane, seconds, whole_.states, mostRows,
              [&](double time, std::span<const double> state, std::span<const double> inputs) {
                  whole_.evaluator.evaluate(time, state, inputs, pose.values_);
                  visit(pose);
              });
}

std::vector<PastPoint> SceneEvaluator::path(std::size_t shape, const LaneFrame& lane, double seconds) {
    Tracer& tracer = tracers_.at(shape);
    std::vector<PastPoint> path;
    const auto add = [&](double time, std::span<const double> state, std::span<const double> inputs) {
        std::array<double, 2> point{};
        tracer.evaluator.evaluate(time, state, inputs, point);
        path.push_back({lane.time - time, {point[0], point[1]}});
    };
    visitRows(*model_, lane, seconds, tracer.states, scene().stretched ? mostGaugeRows : mostPathRows, add);
    add(lane.time, lane.state, lane.inputs);
    std::ranges::reverse(path);
    return path;
}

void visitRows(const Model& model, const LaneFrame& lane, double seconds,
               const std::vector<std::size_t>& states, std::size_t mostRows, const RowVisitor& visit) {
    const Recording& recording = lane.recording;
    if (recording.rowCount() == 0 || !(seconds > 0))
        return;
    const TimeSpan span{lane.time - seconds, lane.time};
    std::unordered_map<std::string_view, std::size_t> columns;
    for (const Column& column : recording.columns())
        columns.emplace(column.name, columns.size());

    std::vector<double> state = lane.state;
    std::vector<double> inputs = lane.inputs;
    std::vector<std::pair<double*, std::vector<double>>> histories;
    const auto load = [&](const std::string& name, double& value) {
        if (const auto column = columns.find(name); column != columns.end())
            histories.emplace_back(&value, recording.values(column->second, span));
    };
    for (const std::size_t index : states)
        load(model.states[index].name, state[index]);
    for (std::size_t index = 0; index < inputs.size(); ++index)
        load(inputName(model, index), inputs[index]);

    // Rows are picked by slots of time, so that a thinned trail does not shimmer as it moves on.
    const std::vector<double> times = recording.values(0, span);
    const double slot =
        times.size() > mostRows ? std::min(seconds, lane.time) / static_cast<double>(mostRows) : 0;
    for (std::size_t row = 0; row < times.size() && times[row] <= lane.time; ++row) {
        if (slot > 0 && row > 0 && std::floor(times[row] / slot) == std::floor(times[row - 1] / slot))
            continue;
        for (auto& [value, history] : histories)
            *value = history[row];
        visit(times[row], state, inputs);
    }
}

} // namespace oscilla::ui
