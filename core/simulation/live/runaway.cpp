#include "core/simulation/live/runaway.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

double largestStateOf(const LaneFrame& lane) {
    double largest = 0;
    for (const double value : lane.state)
        largest = std::max(largest, std::abs(value));
    return largest;
}

} // namespace

bool hasRunAway(const LaneFrame& lane, const Frame& frame) {
    const bool isAccountedFor =
        frame.setup.model->energy && lane.role != LaneRole::Linearisation && lane.ledger.error < 0.01;
    return std::ranges::any_of(frame.lanes, [&](const LaneFrame& other) {
        const bool isWorse = lane.failure || lane.ledger.error > 10 * std::max(1.0, other.ledger.error);
        return !other.failure &&
               (isWorse || (!isAccountedFor && largestStateOf(lane) > 1e4 * (1 + largestStateOf(other))));
    });
}

} // namespace oscilla
