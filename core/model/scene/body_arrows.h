#pragma once

#include "core/model/scene/moving_bodies.h"
#include "core/model/scene/scene.h"

namespace oscilla {

/// What an arrow measures. Arrows of one measure share a scale.
struct ArrowMeasure {
    ArrowKind kind = ArrowKind::Velocity;
    std::string words;  ///< "Net force"; "Acceleration" where the model does not tell the mass.
    std::string symbol; ///< "F_net"
    std::string unit;   ///< Empty where the model gives none.

    bool operator==(const ArrowMeasure&) const = default;
};

struct BodyArrow {
    MovingBody body;
    ArrowMeasure measure;
    ScenePoint value; ///< In the picture's axes. For a body that turns it is x alone, anticlockwise.
};

/// The chosen arrows, as expressions of time, parameters and states. The net force is mass times the second
/// derivative of the body's place along the motion, so it holds every force, those of rods too.
/// `graph` extends the model's, and holds the inputs' signals and the rates with those put in.
std::vector<BodyArrow> bodyArrows(const Model& model, const ArrowChoice& choice, Graph& graph,
                                  std::span<const Expr> inputs, std::span<const Expr> rates);

} // namespace oscilla
