#pragma once

#include "core/base/progress.h"
#include "core/simulation/command.h"
#include "core/simulation/compile/model_system.h"
#include "core/simulation/frame.h"

// Runs an experiment from its start to its end. The window's exports and the command line both come here.
namespace oscilla {

struct Row {
    std::size_t lane = 0;
    std::string_view integrator;        ///< The lane's laneId() at this moment.
    std::span<const double> values;     ///< Laid out as Columns::all.
    std::span<const double> estimate{}; ///< An observer's, of the state; empty without one.
    std::size_t start = 0;              ///< The setup's own is 0.
};

struct ReplayOptions {
    std::optional<std::size_t> lane; ///< One of the setup's lanes; all by default. Ghosts give no rows.
    std::int64_t every = 1;          ///< Keeps each Nth row of a lane, and its last.
    Progress progress;
    /// May be empty. Is told of each event, impact and change of mode, with the row just after it.
    std::function<void(const Row&, const Occurrence&)> takeEvent{};
    bool everyStart = false; ///< Gives the rows of the further starts too, one start after another.
};

struct LaneOutcome {
    std::string label;
    Statistics statistics;
    std::optional<Failure> failure;
};

/// The largest number of lanes that the experiment has at any time.
std::size_t laneCount(const Experiment& experiment);

/// Throws InputError if a method is unavailable for the model, if the start is not possible, or if the run
/// has too many rows to count. The result is the compiled setup, for a caller that goes on to run it.
ModelSystem checkRunnable(const Experiment& experiment);

/// Hands over every row at full resolution, one lane after another. A lane that fails gives its finite rows.
std::vector<LaneOutcome> replayRows(const Experiment& experiment, const ReplayOptions& options,
                                    const std::function<void(const Row&)>& take);

/// The frame at the end of the run, with the whole run recorded.
Frame replayToFrame(const Experiment& experiment, const Progress& progress = {});

/// A frame for each of the ascending times, at the last tick that is not later.
void replayFrames(const Experiment& experiment, std::span<const double> times, const Progress& progress,
                  const std::function<void(const Frame&)>& take);

/// Throws a MathError that tells of every lane that failed, if any did.
void throwOnFailure(std::span<const LaneOutcome> outcomes);
void throwOnFailure(const Frame& frame);

} // namespace oscilla
