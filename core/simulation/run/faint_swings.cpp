#include "core/simulation/run/faint_swings.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace oscilla {

bool FaintSwings::endOneAt(const Instant& instant, const Stepper& stepper, std::span<const char> fired,
                           std::span<const double> approaches) {
    const DrivenModel& driven = instant.system.driven();
    const std::size_t first = driven.firstLatchGuard();
    latches_.resize(driven.modes.latches);
    moved_.assign(instant.state.begin(), instant.state.end());
    const auto read = [&] { return instant.system.evaluate(ModelSystem::Guards, instant.time, moved_); };
    const std::span<const double> here = read();
    readings_.assign(here.begin(), here.end());
    // Each state moves by a few tolerances, and no two alike, lest the moves cancel in a difference.
    double share = 0;
    for (double& value : moved_) {
        share += std::numbers::phi - std::floor(share + std::numbers::phi);
        value += (1 + 4 * share) * stepper.toleranceAt(value);
    }
    const std::span<const double> there = read();

    bool endsOne = false;
    for (std::size_t guard = first; guard < std::min(first + latches_.size(), fired.size()); ++guard) {
        if (!fired[guard])
            continue;
        Latch& latch = latches_[guard - first];
        const double halfPeriod = instant.time - std::exchange(latch.lastCrossing, instant.time);
        const double slope = std::abs(readings_[driven.guards.size() + guard]);
        const double swing = std::max(slope * halfPeriod / std::numbers::pi, approaches[guard]);
        const bool isFaint = slope > 0 && swing < std::abs(there[guard] - readings_[guard]);
        latch.faintSwings = isFaint ? std::min(latch.faintSwings + 1, 2) : 0;
        endsOne = endsOne || latch.faintSwings == 2;
    }
    return endsOne;
}

} // namespace oscilla
