#pragma once

#include "core/simulation/compile/model_system.h"

namespace oscilla {

/// The setup's initial state, moved onto the constraints, with a sentence that says so if that took more than
/// rounding, and the reactions' modes there.
struct Start {
    std::vector<double> state;
    std::string notice;
    std::vector<ReactionMode> modes;
};

/// Throws InputError, with the line, for a start inside a wall and for constraints that can't be met.
Start startOf(ModelSystem system);

} // namespace oscilla
