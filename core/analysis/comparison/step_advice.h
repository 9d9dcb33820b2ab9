#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// A message for each lane whose step is too long for its method: what goes wrong, and a step that would do.
/// Too long means that a mode's amplitude is off by 10 % within the run, or its frequency by 5 %, or that the
/// run departs from the true solution within its first affordableSteps(). It belongs in a job.
std::vector<std::string> stepAdvice(const Setup& setup);

/// If the model itself makes a motion grow, a message that says so, lest the integrator be blamed.
std::optional<std::string> physicalGrowthNote(const Setup& setup);

} // namespace oscilla
