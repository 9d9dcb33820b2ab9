#pragma once

#include "core/integrators/integrator.h"
#include "core/simulation/recording.h"
#include "core/simulation/setup.h"

namespace oscilla {

enum class LaneRole { Method, TrueSolution, Linearisation };

struct LedgerReading {
    double kinetic = 0;
    double potential = 0;
    double energy = 0;
    double work = 0;
    double error = 0; ///< |energy - energy(0) - work|, relative.
};

/// One lane at one moment, with its history.
struct LaneFrame {
    LaneRole role = LaneRole::Method;
    LaneSpec spec;
    std::string label;
    double time = 0;
    std::vector<double> state;
    std::vector<double> inputs; ///< Then the reactions' forces, as expressions take them.
    LedgerReading ledger;
    Statistics statistics;
    std::optional<Failure> failure;    ///< The lane is frozen at its last good state.
    Recording recording;               ///< Runs past `time` after scrubbing back.
    std::vector<ReactionMode> modes{}; ///< Of the reactions; none for the linearisation.
    std::int64_t impacts = 0;          ///< So far.
    std::vector<double> estimate{};    ///< An observer's, of the state; empty without one.

    /// Not so where an event has ended it, as the model asks.
    bool hasFailed() const { return failure && failure->isFault(); }
};

struct EditMark {
    double time = 0;
    std::string description;
};

/// Samples from the lab, to be drawn beside one column of one model.
struct MeasuredTrace {
    std::string model;
    std::string column;
    std::vector<double> times;
    std::vector<double> values;
};

/// An earlier run, kept for comparison. Its columns may differ from the present run's.
struct PinnedRun {
    std::size_t slot =
        0; ///< Below mostPinnedRuns, and its own while it is pinned; it decides colour and dash.
    Setup setup;
    std::vector<LaneFrame> lanes;
    bool wasEdited = false; ///< The setup is then only the last that the run had.
};

using PinnedRuns = std::vector<std::shared_ptr<const PinnedRun>>;
inline constexpr std::size_t mostPinnedRuns = 5;

struct StartsFrame;

/// All that the window and the figures show of a run at one moment. It never changes once published.
struct Frame {
    Setup setup;
    std::int64_t tick = 0;
    double time = 0;
    double furthestTime = 0; ///< Later than `time` after scrubbing back.
    std::uint64_t run = 0;   ///< Changes whenever the run starts anew, so views can drop what they fitted.
    std::vector<LaneFrame> lanes;             ///< The setup's lanes, then the ghosts.
    std::vector<LaneFrame> future;            ///< While a slider is held: the lanes run ahead from now.
    std::vector<LaneFrame> pinned;            ///< Always empty; see `pins`.
    std::shared_ptr<const Setup> pinnedSetup; ///< Always null; see `pins`.
    std::shared_ptr<const std::vector<MeasuredTrace>> measured; ///< Null when there are none.
    std::vector<EditMark> edits;
    PinnedRuns pins{}; ///< Oldest first. A run knows neither these nor `measured`: the window adds them.
    std::shared_ptr<const StartsFrame> starts{}; ///< Null unless the setup has further starts.
};

using FramePtr = std::shared_ptr<const Frame>;

/// "Euler stopped at t = 3.2: the equation for v gives infinity".
std::string describeFailure(std::string_view laneLabel, const Failure& failure);

} // namespace oscilla
