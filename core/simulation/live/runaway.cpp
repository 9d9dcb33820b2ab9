#include "core/simulation/live/runaway.h"

#include "core/linalg/matrix_parts.h"

#include <algorithm>

namespace oscilla {

bool hasRunAway(const LaneFrame& lane, const Frame& frame) {
    const bool isAccountedFor =
        frame.setup.model->energy && lane.role != LaneRole::Linearisation && lane.ledger.error < 0.01;
    return std::ranges::any_of(frame.lanes, [&](const LaneFrame& other) {
        const bool isWorse = lane.hasFailed() || lane.ledger.error > 10 * std::max(1.0, other.ledger.error);
        return !other.failure &&
               (isWorse || (!isAccountedFor &&
                            largestMagnitude(lane.state) > 1e4 * (1 + largestMagnitude(other.state))));
    });
}

} // namespace oscilla
