#pragma once

#include "core/integrators/stepper.h"
#include "core/simulation/events/instant.h"

namespace oscilla {

/// Notices an event's guard that swings to and fro by less than an adaptive method's tolerance lets it be
/// wrong. The method does not follow such a swing, so no search can count its crossings.
class FaintSwings {
public:
    /// Whether a guard that has just fired ends one more of several such swings. `approaches` has the size of
    /// each guard a little earlier.
    bool endOneAt(const Instant& instant, const Stepper& stepper, std::span<const char> fired,
                  std::span<const double> approaches);

private:
    struct Latch {
        double lastCrossing = -HUGE_VAL;
        int faintSwings = 0; ///< On end.
    };

    std::vector<Latch> latches_;
    std::vector<double> readings_, moved_;
};

} // namespace oscilla
