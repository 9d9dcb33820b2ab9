#include "core/integrators/fixed_step.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {

// All that is rare has a function of its own, since a small model's step takes only some hundred
// instructions.
std::optional<Failure> FixedStepper::step(System& system, const Stride& stride) {
    if (fresh_ || jumpsAtSamples_) [[unlikely]]
        return stepWithCare(system, stride);
    return stepAsRead(system, stride, stride);
}

[[gnu::noinline]] std::optional<Failure> FixedStepper::stepWithCare(System& system, const Stride& stride) {
    if (fresh_) {
        if (std::string obstacle = prepare(system); !obstacle.empty())
            return Failure{Failure::Kind::Unavailable, stride.from, std::move(obstacle)};
        fresh_ = twinIsPrepared_ = false;
        jumpsAtSamples_ = system.outline().jumpsAtSamples;
    }
    return stepAsRead(system, stride, strideAsRead(stride, jumpsAtSamples_));
}

[[gnu::always_inline]] inline std::optional<Failure>
FixedStepper::stepAsRead(System& system, const Stride& stride, const Stride& read) {
    Probe probe(system, statistics_);
    const bool solved = formula(probe, read, statesOf(end_), start_);
    start_.back() += end_.back();
    if (!solved || !allFinite(start_)) [[unlikely]]
        return explain(system, stride, solved);
    start_.swap(end_);
    stepStart_ = stride.from;
    reached_ = stride.to;
    ++statistics_.steps;
    statistics_.lastStep = stride.step;
    return std::nullopt;
}

void FixedStepper::interpolate(System& system, double time, std::span<double> point) {
    if (time <= stepStart_)
        return void(std::ranges::copy(start_, point.begin()));
    if (!twin_)
        twin_ = clone();
    auto& twin = static_cast<FixedStepper&>(*twin_);
    if (!std::exchange(twinIsPrepared_, true))
        twin.prepare(system);
    twin.recall(*this);
    Probe probe(system, statistics_);
    if (!twin.formula(probe, strideAsRead({stepStart_, time, time - stepStart_}, jumpsAtSamples_),
                      statesOf(start_), point))
        std::ranges::fill(point, NAN);
    point.back() += start_.back();
}

[[gnu::noinline]] std::optional<Failure> FixedStepper::explain(System& system, const Stride& stride,
                                                               bool solved) {
    Statistics uncounted;
    Probe probe(system, uncounted);
    probe.watch();
    prepare(system);
    formula(probe, strideAsRead(stride, jumpsAtSamples_), statesOf(end_), start_);
    fresh_ = true;
    if (!probe.finding().empty())
        return Failure{Failure::Kind::NotFinite, stride.from, probe.finding()};
    if (solved)
        return Failure{Failure::Kind::NotFinite, stride.from, overflowCause, probe.fastestState()};
    return Failure{Failure::Kind::NoConvergence, stride.from,
                   "Newton's method does not converge on this step's equations (a shorter dt may help)",
                   probe.fastestState()};
}

} // namespace oscilla
