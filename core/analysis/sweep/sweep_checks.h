#pragma once

#include "core/analysis/sweep/sweep_plan.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// The step of the leading lane, which is the one that a sweep runs.
inline double leadingStep(const Setup& setup) {
    return setup.lanes.front().dt.value_or(setup.dt);
}

/// Whether an axis is a parameter that shapes the model, like a chain's N.
bool variesShape(const Setup& setup, const SweepPlan& plan);

/// Makes a sine of each input whose frequency is swept although its signal has none. Returns a sentence for
/// each, to tell the user.
std::vector<std::string> addMissingDrives(Setup& setup, const SweepPlan& plan);

/// Throws InputError, naming the option, for a plan that the setup can't follow.
void checkSweep(const Setup& setup, const SweepPlan& plan);

} // namespace oscilla
