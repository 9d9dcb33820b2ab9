#pragma once

#include "core/analysis/linear/response/transfer_function.h"

namespace oscilla {

/// Ascending frequencies from about a decade below the slowest root to a decade above the fastest, crowded
/// about each lightly damped one so that no peak or notch is missed.
std::vector<double> frequencyGrid(const TransferFunction& response);

/// The local maxima of the gain, ascending in frequency. That of an undamped pole is infinite.
std::vector<FrequencyPoint> resonancesOf(const TransferFunction& response);

} // namespace oscilla
