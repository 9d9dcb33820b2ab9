#include "core/integrators/true_solution.h"

#include "core/base/interruption.h"
#include "core/integrators/exact.h"
#include "core/integrators/taylor.h"

#include <utility>

namespace oscilla {
namespace {

/// As max(0, x + sin(20 t)) has: corners whose times are not known, and which only a series is sure to find.
bool hasUntimedCorners(System& system) {
    const Structure& outline = system.outline();
    return system.hasSeries() && outline.stateCount <= 50 && outline.mayHideFeatures &&
           !outline.jumpsAtSamples && !outline.hasConstraints && std::isinf(system.nextJump(0)) &&
           !system.traits().autonomous &&
           system.prepareSeries(taylorOrder({.rtol = 1})).width > outline.stateCount + 1;
}

} // namespace

// Radau's estimate is of a much lower order than its result, so its looser tolerance gives the same digits.
TrueSolution::TrueSolution(double slack)
    : methods_{makeRungeKutta(methodNamed("dop853"), {.rtol = 1e-14 * slack, .atol = 1e-16 * slack}),
               makeTaylor(methodNamed("taylor"), {.rtol = 1e-14 * slack, .atol = 1e-16 * slack}),
               makeRungeKutta(methodNamed("radau5"), {.rtol = 1e-11 * slack, .atol = 1e-14 * slack}),
               Cloned<Stepper>(std::make_unique<Exact>())},
      isEstimate_(slack > 1) {}

std::optional<Failure> TrueSolution::step(System& system, const Stride& stride) {
    if (fresh_ && statistics_.steps == 0 && !isEstimate_ && hasUntimedCorners(system)) {
        smooth_ = Series;
        trial_.dueAt = std::numeric_limits<std::int64_t>::max();
    }
    if (std::exchange(fresh_, false))
        lead(!isEstimate_ && !system.outline().hasEvents && obstacleToExact(system).empty() ? Exponential
             : leader_ == Implicit                                                          ? Implicit
                                                                                            : smooth_);
    if (leader_ == smooth_ && statistics_.evaluations >= trial_.dueAt && system.hasSeries())
        weighSmoothMethods();
    if (countedFrom_ < stride.from) {
        countedFrom_ = stride.from;
        counted_ = 0;
    }
    if (++counted_ > allowance_)
        challenge(system, stride);

    Stepper& leader = *methods_[leader_];
    leader.resume(reached_, end_); // A run may have moved the end back onto its constraints.
    auto failure = leader.step(system, stride);
    if (failure && leader_ == Series) { // Whether it is the solution that ends here is for DOP853 to say.
        trial_.dueAt = std::numeric_limits<std::int64_t>::max();
        lead(smooth_ = Explicit);
        return step(system, stride);
    }
    resume(leader.reached(), leader.end());
    longestLook_ = leader.longestLook();
    statistics_ = {.lastStep = leader.statistics().lastStep, .cuts = statistics_.cuts};
    for (const Cloned<Stepper>& method : methods_)
        for (const auto count : {&Statistics::steps, &Statistics::rejectedSteps, &Statistics::evaluations,
                                 &Statistics::jacobians})
            statistics_.*count += method->statistics().*count;
    return failure;
}

void TrueSolution::lead(Kind kind) {
    leader_ = kind;
    methods_[kind]->start(reached_, end_);
    countedFrom_ = reached_;
    counted_ = 0;
    allowance_ = 40;
}

void TrueSolution::weighSmoothMethods() {
    constexpr int stepsEach = 64;
    const int steps = trial_.steps++;
    if (steps % stepsEach != 0)
        return;
    const auto cost = static_cast<double>(statistics_.evaluations -
                                          std::exchange(trial_.startCost, statistics_.evaluations));
    const double rate = cost / (reached_ - std::exchange(trial_.startTime, reached_));
    if (steps == stepsEach)
        trial_.firstRate = rate;
    if (steps == stepsEach || (steps > stepsEach && !(rate < trial_.firstRate)))
        lead(smooth_ = smooth_ == Explicit ? Series : Explicit);
    if (steps > stepsEach)
        trial_ = {.dueAt = 2 * statistics_.evaluations};
}

void TrueSolution::challenge(System& system, const Stride& stride) {
    const Kind other = leader_ == Implicit ? smooth_ : Implicit;
    if (other == Implicit && verdictFor(methodNamed("radau5"), system).kind == Verdict::Kind::Unavailable) {
        allowance_ = std::numeric_limits<std::int64_t>::max();
        return;
    }
    Stepper& challenger = *methods_[other];
    challenger.start(reached_, end_);
    const double goal = std::min(2 * reached_ - std::exchange(countedFrom_, reached_), stride.limit);
    // It wins only by a clear margin, lest two equals take turns.
    for (std::int64_t step = 0; step < allowance_ / 2 && !challenger.step(system, stride); ++step) {
        if (challenger.reached() >= goal && goal > reached_)
            return lead(other);
        checkInterruption();
    }
    counted_ = 0;
    allowance_ *= 2;
}

} // namespace oscilla
