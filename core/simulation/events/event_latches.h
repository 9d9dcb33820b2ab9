#pragma once

#include "core/simulation/events/instant.h"

namespace oscilla {

/// Keeps the truth of each comparison in the events' conditions, and so knows which events are due.
class EventLatches {
public:
    /// Takes every comparison as it stands. A condition that is true then does not fire.
    void begin(Instant& instant);
    /// Turns the latches whose guards have fired, or are as good as fired. The spans have one entry a latch.
    void cross(Instant& instant, std::span<const char> fired, std::span<const double> margins);
    /// Turns those that a jump since the last call has taken across.
    void follow(Instant& instant);

    /// The events whose conditions have turned true since the last call.
    std::span<const std::size_t> takeDue(Instant& instant);

private:
    struct Reading {
        double value = 0;
        double slope = 0;
        double margin = 0; ///< How far beyond its boundary the guard was let go.
    };

    void turn(Instant& instant, std::size_t latch);

    std::vector<Reading> readings_; ///< Of the latches' guards.
    std::vector<char> wasTrue_;
    std::vector<std::size_t> due_;
};

} // namespace oscilla
