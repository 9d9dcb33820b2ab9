#pragma once

#include "core/simulation/live/recorder.h"
#include "core/simulation/run/playback.h"

namespace oscilla {

/// A live run that can be wound back. Going on from the past plays the recorded edits again; a new edit
/// there replaces what followed. Copies share the past, so one serves as an entry to undo.
class Timeline {
public:
    /// Compiles nothing if `earlier` is of the same shape.
    explicit Timeline(Experiment experiment, const Timeline* earlier = nullptr);

    /// Stamps the command with the present tick. Before the first step it changes the setup instead.
    void edit(const Command& command);
    /// The time of the first row after the leading lane's next event. It looks a moment's work ahead, and one
    /// Duration at most.
    double nextEventTime() const;

    /// Goes on by at most `ticks`, and not past `time`. Returns false when it could not move.
    bool advance(std::int64_t ticks, double time);

    /// Jumps to the latest kept moment that is not after `time`, unless the present is nearer.
    void jumpToward(double time);

    const Simulation& simulation() const { return playback_.simulation; }
    double furthestTime() const { return furthestTime_; }
    Frame frame();
    /// The run up to its furthest moment.
    Experiment experiment() const;

private:
    std::shared_ptr<const ModelSystem> systemFor(const Setup& setup) const;
    void dropTheFuture();
    void keepCheckpoint();
    Playback::EditHook recordEdit();

    Experiment experiment_;
    std::shared_ptr<const ModelSystem> system_; ///< As at the start.
    Playback playback_;
    Recorder recorder_;
    std::vector<std::shared_ptr<const Playback>> checkpoints_;
    std::int64_t checkpointSpacing_ = 16;
    std::int64_t furthestTick_ = 0;
    double furthestTime_ = 0;
};

/// How many copies of a simulation are worth their memory, for checkpoints and for undo.
std::size_t affordableCopies(const Setup& setup, std::size_t wanted);

} // namespace oscilla
