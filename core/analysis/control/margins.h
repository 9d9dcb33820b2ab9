#pragma once

#include "core/analysis/control/linear_loop.h"

namespace oscilla {

struct LoopPoint {
    double omega = 0;
    Complex value;
    double phase = 0; ///< In degrees, and continuous from low frequency.
};

/// A margin, and the frequency at which it is read.
struct Margin {
    double value = 0;
    double omega = 0;
};

/// What does not exist is absent.
struct Margins {
    std::optional<Margin> gain;  ///< The ratio nearest to 1 that puts the loop gain on -1.
    std::optional<Margin> phase; ///< In degrees; the smallest in size.
    std::optional<double> delay; ///< The shortest further delay that turns a loop unstable that is not.
};

/// The loop gain over frequency, for the cut at the first actuator.
struct LoopResponse {
    /// Ascending, and so close that it turns little from one to the next. Empty if the loop gain is 0.
    std::vector<LoopPoint> points;
    Margins margins;
    bool endsAtNyquist = false; ///< At half the sample rate.
};

LoopResponse loopResponseOf(const LinearLoop& loop);

} // namespace oscilla
