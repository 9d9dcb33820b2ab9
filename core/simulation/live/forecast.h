#pragma once

#include "core/simulation/live/recorder.h"

namespace oscilla {

/// A copy of a simulation, run ahead by one chart's worth of time to show where the present values lead.
class Forecast {
public:
    explicit Forecast(const Simulation& present);

    /// Goes on by at most `ticks`. Returns false when it could not move.
    bool advance(std::int64_t ticks);
    bool isComplete() const { return simulation_.isOver() || simulation_.ticksUntil(horizon_) == 0; }
    /// The run has moved on so far that the forecast should start again.
    bool isStaleAt(double time) const;

    std::vector<LaneFrame> lanes() { return recorder_.laneFrames(simulation_); }

private:
    Simulation simulation_;
    Recorder recorder_;
    double start_;
    double horizon_;
};

} // namespace oscilla
