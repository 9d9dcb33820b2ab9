#pragma once

#include "core/analysis/sweep/sweep_plan.h"
#include "core/simulation/setup.h"

// Sweeps that give a telling picture of any model in a few seconds, for the user to start from.
namespace oscilla {

enum class SweepPicture { Resonance, Bifurcation, Poincare, Lyapunov, Curve, Map, StabilityMap, Branches };

/// The picture to show first.
SweepPicture suggestPicture(const Setup& setup);

/// The names that can be swept: those of setValue(), and the frequency of each input that has none yet.
std::vector<std::string> sweepableNames(const Setup& setup);

/// The range of a slider, or for the frequency of a drive one that spans the modes.
SweepAxis suggestAxis(const Setup& setup, const std::string& name, std::size_t count);

/// All of a plan but its settling time. A resonance curve has no axis if nothing can drive the model.
SweepPlan suggestPlan(const Setup& setup, SweepPicture picture);

struct SweepTimes {
    double settle = 0;
    double until = 0;
};

/// Long enough for the start to be forgotten and the picture to fill, within a bound on the steps.
SweepTimes suggestTimes(const Setup& setup, const SweepPlan& plan, bool isUnderBranches = false);

} // namespace oscilla
