#pragma once

#include "core/simulation/frame.h"

namespace oscilla {

/// Whether the lane has stopped or blown up while another goes on, so that a picture fitted to it would
/// flatten the others. Growth that the energy ledger accounts for is physics, and does not count.
bool hasRunAway(const LaneFrame& lane, const Frame& frame);

} // namespace oscilla
