#pragma once

#include "core/simulation/events/instant.h"

namespace oscilla {

/// Whether a guard has changed its sign at a pole, as tan(x) does. Its rounding is then as vast as its value,
/// but it is nowhere near 0.
bool isAtPole(const Instant& instant, double value);

/// Puts each typed switch on the side that the state is on, or that it flows to, or lets it slide where both
/// sides push inward. `margins` has one entry a switch. Returns whether a side has changed.
bool chooseSwitchSides(Instant& instant, std::span<const double> margins);

/// Ends a spiral of ever faster switching, such as a relay's into its target, where the equations as typed
/// rest there: the states that the last `interval` would have taken through 0 become 0. Returns whether it
/// did.
bool restOnSwitches(Instant& instant, double interval);

} // namespace oscilla
