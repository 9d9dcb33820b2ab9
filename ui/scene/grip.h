#pragma once

#include "core/simulation/command.h"
#include "ui/scene/placed_scene.h"

namespace oscilla::ui {

/// A point of a body that a hand holds.
struct Grip {
    std::size_t shape = 0;
    std::size_t point = 0; ///< Which of the shape's points it goes with; of a wave, the mass.
    /// On a body that turns: from its first point, in units of the way to its second, along and across.
    QPointF onBody;
    QPointF offset; ///< In pixels, on a body that does not turn.

    QPointF pixel(const PlacedScene& placed) const;
    std::vector<std::size_t> states(const Scene& scene) const;
    bool holdsSameAs(const Grip& other) const { return shape == other.shape && point == other.point; }
};

/// The topmost shape at the pixel that `wanted` accepts.
std::optional<std::size_t> shapeAt(const PlacedScene& placed, QPointF pixel,
                                   const std::function<bool(const Shape&)>& wanted);

std::optional<Grip> gripAt(const PlacedScene& placed, QPointF pixel);

/// The natural place to hold each body that can be dragged.
std::vector<Grip> handlesOf(const Scene& scene);

/// Finds the values of the grip's states that put it as near to `target` as it can go, by damped least
/// squares. It sets out from `start`, so that a body led round a full turn winds up rather than jumps.
std::vector<StateValue> statesReaching(QPointF target, const Grip& grip, std::span<const StateValue> start,
                                       SceneEvaluator& evaluator, const LaneFrame& lane,
                                       const Viewport& view);

} // namespace oscilla::ui
