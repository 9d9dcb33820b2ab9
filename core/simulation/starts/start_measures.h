#pragma once

#include "core/simulation/starts/starts_frame.h"

namespace oscilla {

/// The geometric mean of the distances, in all states, from each twin to the next.
double twinSeparation(const StartsFrame& starts, std::size_t lane, const StartList::Members& twins);

/// The area inside a blob, as a multiple of its first. NaN unless the model has two states, and once the
/// outline is so stretched that its points no longer give that to half a percent.
double blobArea(const StartsFrame& starts, std::size_t lane, const StartList::Members& blob);

/// It reads the frame's list and states.
StartMeasures measureStarts(const StartsFrame& starts, double time);

/// The straight line through the logarithm of the twins' separation.
struct SeparationFit {
    double from = 0; ///< The times between which it was fitted.
    double to = 0;
    double slope = 0;           ///< In 1/s.
    double separation = 0;      ///< On the line, at `from`.
    bool isExponential = false; ///< False where a power of time fits as well, as in regular motion.
};

/// Fits up to where the twins are no longer close beside the motion's size, or are within its rounding.
/// Nothing if that leaves too little.
std::optional<SeparationFit> fitSeparation(std::span<const StartMeasures> history, std::size_t lane);

} // namespace oscilla
