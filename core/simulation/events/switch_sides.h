#pragma once

#include "core/simulation/events/instant.h"

namespace oscilla {

/// Puts each typed switch on the side that the state is on, or that it flows to, or lets it slide where both
/// sides push inward. `margins` has one entry a switch. Returns whether a side has changed.
bool chooseSwitchSides(Instant& instant, std::span<const double> margins);

} // namespace oscilla
