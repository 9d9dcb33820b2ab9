#pragma once

#include "core/analysis/comparison/mode_response.h"
#include "core/simulation/replay.h"

namespace oscilla {

struct LaneScore {
    LaneSpec spec;
    std::string id;
    LaneOutcome outcome;
    /// The largest of the run. NaN where there is no energy, no true solution, or not one step.
    double energyError = 0;
    double stateError = 0;
    double seconds = 0;                ///< For the steps alone.
    double step = 0;                   ///< Of an adaptive method, its mean.
    std::vector<ModeDistortion> modes; ///< Those that oscillate, ascending, at that step.
};

struct Scoreboard {
    double until = 0;
    std::vector<LaneScore> lanes;
    std::string notice;      ///< About the modes.
    bool countsCuts = false; ///< The model has events or switches that may cut steps.
};

/// Runs each lane from the initial state to setup.until. Throws InputError if one can't run.
Scoreboard scoreLanes(const Setup& setup, const Progress& progress = {});

std::string scoreboardJson(const Scoreboard& scoreboard);
std::string scoreboardTable(const Scoreboard& scoreboard);

} // namespace oscilla
