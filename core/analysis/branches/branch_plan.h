#pragma once

#include "core/analysis/sweep/sweep_plan.h"

namespace oscilla {

/// What to vary, and what to start from. The model and all other values are the setup's.
struct BranchPlan {
    std::string name; ///< A parameter, an input, or a setting of a signal or of the controller.
    double from = 0;
    double to = 1;
    bool orbit = false;    ///< Starts from the periodic motion that the run settles on, not from rest.
    std::size_t depth = 2; ///< How many generations of branches are followed after the first.
    std::optional<Measure> measure; ///< Is taken of every point, as a sweep takes it of a run.
    bool withBackbones = false;
    bool triesBothEnds =
        false; ///< Also starts at `to`, if no branch from `from` gets there, or no stable one.

    bool operator==(const BranchPlan&) const = default;
};

} // namespace oscilla
