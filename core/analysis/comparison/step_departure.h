#pragma once

#include "core/simulation/compile/model_system.h"

namespace oscilla {

/// How a fixed-step run fares beside the true solution.
struct StepDeparture {
    enum class Kind {
        None,
        Chaos,   ///< They part, but only as any two solutions would.
        Strays,  ///< A state is far off, through the step's own errors.
        Chatters ///< A switch throws the motion back and forth, where it should slide along it.
    };

    Kind kind = Kind::None;
    double time = 0;
    std::string cause; ///< A clause for the user, for the last two kinds.

    bool isFault() const { return kind == Kind::Strays || kind == Kind::Chatters; }
};

/// What to do about a run that depends on its step, as a sentence.
std::string remedyFor(const StepDeparture& departure);

/// How many steps of this system are a moment's work, some tens of milliseconds.
double affordableSteps(const ModelSystem& system);

/// Runs a lane's method at this step, from the setup's initial state to `until`.
StepDeparture findStepDeparture(const ModelSystem& system, const LaneSpec& lane, double step, double until);

} // namespace oscilla
