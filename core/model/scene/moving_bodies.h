#pragma once

#include "core/model/model.h"
#include "core/model/scene/arrow_choice.h"

namespace oscilla {

/// A body of a scene that has a velocity to show.
struct MovingBody {
    std::string name;
    std::size_t shape = 0;
    std::size_t point = 0;           ///< Of a wave, the mass.
    bool turns = false;              ///< It turns about its first point, and its arrows are arcs.
    std::vector<std::size_t> movers; ///< The states in its place, or in its angle if it turns.
    bool hasInertia = false;         ///< Each of those has a velocity for a state, so a force moves it.
};

std::vector<MovingBody> movingBodies(const Model& model);

/// Throws InputError at `place` if the model lacks a body that the choice names, or has none to show.
void checkArrows(ArrowChoice choice, const Model& model, const Place& place);

} // namespace oscilla
