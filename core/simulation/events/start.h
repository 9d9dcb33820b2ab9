#pragma once

#include "core/simulation/compile/model_system.h"

namespace oscilla {

/// The setup's initial state, moved onto the constraints, and the reactions' modes there. The notice tells of
/// such a move, and of values that are out of their range.
struct Start {
    std::vector<double> state;
    std::string notice;
    std::vector<ReactionMode> modes;
};

/// Throws InputError, with the line, for a start inside a wall and for constraints that can't be met.
Start startOf(ModelSystem system);

} // namespace oscilla
