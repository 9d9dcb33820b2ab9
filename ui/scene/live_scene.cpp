#include "ui/scene/live_scene.h"

#include "core/base/lists.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

LiveScene::LiveScene(FramePtr frame)
    : frame_(std::move(frame)), renderer_(frame_->setup.model), handles_(handlesOf(*model().scene)) {}

void LiveScene::show(FramePtr frame, const SceneOptions& options, const QRectF& area, Motion motion) {
    const FramePtr before = std::exchange(frame_, std::move(frame));
    const bool isNew = before != frame_ || poses_.empty();
    // A layout has a row for each lane and a scale for each kind of arrow, so it can't be held if those
    // change.
    const bool isRearranged =
        std::exchange(renderer_.options, options) != options || poses_.size() != frame_->lanes.size();
    SceneEvaluator& evaluator = renderer_.evaluatorFor(*frame_);
    if (isNew)
        poses_ = listOf(frame_->lanes, [&](const LaneFrame& lane) { return evaluator.pose(lane); });
    if (motion == Motion::Hold && !isRearranged)
        return;
    if (isNew || isRearranged || motion == Motion::Jump) {
        extent_ = camera_.track(evaluator, *frame_, renderer_.fittedLanes(*frame_), motion == Motion::Glide);
        arrowScales_ = renderer_.arrowScalesFor(*frame_, rememberedSeconds(frame_->setup));
    }
    layout_ = renderer_.fit(*frame_, extent_, arrowScales_, area, currentTheme());
}

void LiveScene::paint(QPainter& painter, std::optional<Highlight> highlight) {
    renderer_.paint(painter, *frame_, layout_, currentTheme(), highlight);
}

std::size_t LiveScene::laneAt(QPointF pixel) const {
    if (layout_.rows)
        if (const std::size_t lane = layout_.rows->laneAt(pixel); !frame_->lanes[lane].failure)
            return lane;
    return solidLaneOf(*frame_);
}

PlacedScene LiveScene::placed(std::size_t lane) const {
    return {*model().scene, layout_.viewOf(lane), poses_[lane]};
}

std::optional<QPointF> LiveScene::handleOf(std::string_view name) const {
    const PlacedScene placed = this->placed();
    const auto state = indexOf(model().states, name);
    std::optional<Grip> best;
    for (const Grip& handle : handles_) {
        const std::vector<std::size_t> states = handle.states(placed.scene);
        if (std::ranges::count(states, state) > 0 &&
            (!best || states.size() < best->states(placed.scene).size()))
            best = handle;
    }
    return best ? std::optional(best->pixel(placed)) : std::nullopt;
}

std::optional<NetworkPart> LiveScene::networkPartAt(QPointF pixel) const {
    const PlacedScene placed = this->placed(laneAt(pixel));
    const auto shape = shapeAt(placed, pixel, [](const Shape& any) { return any.part.has_value(); });
    return shape ? placed.scene.shapes[*shape].part : std::nullopt;
}

std::optional<QRectF> LiveScene::boundsOf(NetworkPart part) const {
    const PlacedScene placed = this->placed();
    const auto found = std::ranges::find(placed.scene.shapes, part, &Shape::part);
    if (found == placed.scene.shapes.end())
        return std::nullopt;
    const auto shape = static_cast<std::size_t>(found - placed.scene.shapes.begin());
    if (part.kind == NetworkPart::Kind::Node)
        return placed.outline(shape);
    const QLineF line = part.kind == NetworkPart::Kind::Link ? placed.span(shape) : placed.arrow(shape);
    return QRectF(line.p1(), line.p2())
        .normalized()
        .adjusted(0, -0.2 * placed.view.block, 0, 0.2 * placed.view.block);
}

Pose LiveScene::poseWith(std::size_t lane, std::span<const StateValue> values) {
    std::vector<double> state = frame_->lanes[lane].state;
    for (const StateValue& value : values)
        state[value.state] = value.value;
    return renderer_.evaluatorFor(*frame_).pose(frame_->lanes[lane], state);
}

std::vector<StateValue> LiveScene::lead(const Grip& grip, std::size_t lane, std::span<const StateValue> start,
                                        QPointF pixel) {
    const std::vector<StateValue> wanted = statesReaching(pixel, grip, start, renderer_.evaluatorFor(*frame_),
                                                          frame_->lanes[lane], layout_.viewOf(lane));
    const auto partWay = [&](double share) {
        std::vector<StateValue> values = wanted;
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i].value = std::lerp(start[i].value, wanted[i].value, share);
        return values;
    };
    // It goes in strides, so that a quick hand can't jump a wall, and halves the stride where one is blocked.
    double reached = 0;
    Pose pose = poseWith(lane, start);
    for (double stride = 1.0 / 16; reached < 1 && stride > 1e-12;) {
        Pose next = poseWith(lane, partWay(std::min(reached + stride, 1.0)));
        if (renderer_.neighbours().blocks(pose, next)) {
            stride /= 2;
        } else {
            reached = std::min(reached + stride, 1.0);
            pose = std::move(next);
            stride = stride < 1.0 / 16 ? stride / 2 : stride;
        }
    }
    return partWay(reached);
}

} // namespace oscilla::ui
