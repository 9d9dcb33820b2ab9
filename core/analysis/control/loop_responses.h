#pragma once

#include "core/analysis/control/linear_loop.h"
#include "core/analysis/linear/response/time_response.h"

namespace oscilla {

/// The closed loop's answer to a unit step. A sampled loop's is at its samples, and has no impulse.
struct LoopStep {
    std::string source; ///< The quantity whose reference steps, or the input that is disturbed.
    std::string target;
    TimeResponse response; ///< Empty if the step does not reach the target.
};

/// What the loop is first of all meant to hold: its first reference, integral or sensor, or the first output.
std::string followedName(const Setup& setup);

/// A step of that quantity's reference. The target is the same, unless one is named.
LoopStep referenceStep(const Setup& setup, const std::optional<std::string>& target = {},
                       const Progress& progress = {});
/// A step that is added to an input: by default the first disturbance, or else the first actuator.
LoopStep disturbanceStep(const Setup& setup, const std::optional<std::string>& input = {},
                         const std::optional<std::string>& target = {}, const Progress& progress = {});

/// Each pole's path as the gain at the first actuator goes from 0 to a hundred times what it is.
std::vector<std::vector<Complex>> rootLocus(const LinearLoop& loop, const Progress& progress = {});

/// The sample time at which a sampled loop turns unstable with its gains and its delay as they are: the next
/// above its own, or for an unstable loop the next below. Nothing if there is none within a factor of 1000.
std::optional<double> longestSample(const Setup& setup, const Progress& progress = {});

} // namespace oscilla
