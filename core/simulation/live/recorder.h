#pragma once

#include "core/simulation/live/dissipation_meter.h"
#include "core/simulation/live/start_recorder.h"

#include <map>

namespace oscilla {

/// The recordings of a run's lanes and the marks of its edits, from which frames are made.
class Recorder {
public:
    /// Keeps full detail for charts that show this much time at once.
    Recorder(const Setup& setup, double shownTime, Recording::Detail detail = Recording::Detail::Live);

    /// Holds a pointer to the recorder, so use it at once.
    RowSink sink();
    /// Records the lanes as the edit left them, and marks it.
    void noteEdit(Simulation& simulation, const Command& command);
    void dropAfter(double time);

    std::vector<LaneFrame> laneFrames(Simulation& simulation) const;
    Frame frame(Simulation& simulation) const;

private:
    Recording& recordingOf(const Lane& lane);
    void record(const Lane& lane, std::span<const double> row);

    ModelPtr model_;
    Recording blank_;
    std::map<std::uint64_t, Recording> recordings_;
    DissipationMeter meter_; ///< Gives the last column of a model with an energy.
    StartRecorder starts_;
    std::vector<EditMark> marks_;
    double markSpacing_;
};

} // namespace oscilla
