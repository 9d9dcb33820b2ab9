#pragma once

#include "core/simulation/run/simulation.h"
#include "core/simulation/starts/starts_frame.h"

#include <map>

namespace oscilla {

/// The rows of a run's traced starts, and what all its starts show together, in bounded memory.
class StartRecorder {
public:
    explicit StartRecorder(Recording blank) : blank_(std::move(blank)) {}

    void record(const Lane& lane, std::span<const double> row);
    void survey(Simulation& simulation);
    void dropAfter(double time);

    /// Null without further starts.
    std::shared_ptr<const StartsFrame> frame(Simulation& simulation) const;

private:
    Recording blank_;
    std::map<std::uint64_t, Recording> recordings_; ///< By the start's number.
    std::vector<StartMeasures> history_;
};

} // namespace oscilla
