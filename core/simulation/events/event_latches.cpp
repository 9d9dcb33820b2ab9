#include "core/simulation/events/event_latches.h"

#include <algorithm>

namespace oscilla {

void EventLatches::begin(Instant& instant) {
    readings_.assign(instant.system.driven().modes.latches, {HUGE_VAL, 0});
    follow(instant);
    takeDue(instant);
}

void EventLatches::turn(Instant& instant, std::size_t latch) {
    double& truth = instant.system.mode(instant.system.driven().modes.latch(latch));
    truth = 1 - truth;
    readings_[latch] = {-readings_[latch].value, -readings_[latch].slope, readings_[latch].margin};
}

void EventLatches::cross(Instant& instant, std::span<const char> fired, std::span<const double> margins) {
    const DrivenModel& driven = instant.system.driven();
    readings_.resize(driven.modes.latches);
    if (readings_.empty())
        return;
    const auto guards = instant.system.evaluate(ModelSystem::Guards, instant.time, instant.state)
                            .subspan(driven.firstLatchGuard());
    for (std::size_t latch = 0; latch < readings_.size(); ++latch) {
        const auto [value, slope, margin] =
            readings_[latch] = {guards[latch], guards[driven.guards.size() + latch], margins[latch]};
        if (fired[latch] || value + margin + std::min(slope, 0.0) * instant.window <= 0)
            turn(instant, latch);
    }
    instant.system.loadSlots();
    follow(instant);
}

// One comparison may stand inside of another, so this goes on until none turns.
void EventLatches::follow(Instant& instant) {
    const DrivenModel& driven = instant.system.driven();
    const std::size_t first = driven.firstLatchGuard();
    for (std::size_t pass = 0; pass < readings_.size(); ++pass) {
        const auto guards =
            instant.system.evaluate(ModelSystem::Guards, instant.time, instant.state).subspan(first);
        const auto sizes =
            instant.system.evaluate(ModelSystem::GuardSizes, instant.time, instant.state).subspan(first);
        bool hasTurned = false;
        for (std::size_t latch = 0; latch < readings_.size(); ++latch) {
            const Reading now{guards[latch], guards[driven.guards.size() + latch], readings_[latch].margin};
            const Reading before = std::exchange(readings_[latch], now);
            const double rounding =
                now.margin + 1e3 * noiseOf(sizes[latch]) + std::abs(before.slope) * instant.window;
            // What is stopped or sent back on the very boundary has not passed it, so it can fire again.
            const bool isBack = std::abs(now.value) <= rounding && before.slope > 0 && now.slope <= 0;
            const bool hasMoved = !(std::abs(now.value - before.value) <= noiseOf(sizes[latch]));
            if (isBack || (hasMoved && now.value <= 0)) {
                turn(instant, latch);
                hasTurned = true;
            }
        }
        if (!hasTurned)
            return;
        instant.system.loadSlots();
    }
}

std::span<const std::size_t> EventLatches::takeDue(Instant& instant) {
    const std::span<const double> conditions =
        instant.system.evaluate(ModelSystem::Conditions, instant.time, instant.state);
    wasTrue_.resize(conditions.size());
    due_.clear();
    for (std::size_t event = 0; event < conditions.size(); ++event) {
        const bool isTrue = conditions[event] != 0 && !std::isnan(conditions[event]);
        if (!std::exchange(wasTrue_[event], isTrue) && isTrue)
            due_.push_back(event);
    }
    return due_;
}

} // namespace oscilla
