#include "core/integrators/true_solution.h"

#include "core/integrators/embedded_pair.h"
#include "core/integrators/radau.h"

namespace oscilla {
namespace {

constexpr std::int64_t firstAllowance = 40;

template <class Scheme>
AdaptiveIntegrator tightRunner(std::string_view id, const MethodOptions& options) {
    return {std::make_unique<Scheme>(*findTableau(id), options), options};
}

} // namespace

// Radau's estimate is of a much lower order than its result, so its looser tolerance gives the same digits.
TrueSolution::TrueSolution()
    : runners_{tightRunner<EmbeddedPair>("dop853", {.rtol = 1e-14, .atol = 1e-16}),
               tightRunner<Radau>("radau5", {.rtol = 1e-11, .atol = 1e-14})},
      allowance_(firstAllowance) {}

void TrueSolution::restart() {
    isExact_.reset();
    exact_.restart();
    leader_ = 0;
    runners_[leader_].restart();
    allowance_ = firstAllowance;
}

std::optional<Failure> TrueSolution::advance(System& system, const Stride& stride, std::span<double> state,
                                             double& work) {
    if (!isExact_)
        isExact_ = obstacleToExact(system).empty();
    return *isExact_ ? exact_.advance(system, stride, state, work) : race(system, stride, state, work);
}

std::optional<Failure> TrueSolution::race(System& system, const Stride& stride, std::span<double> state,
                                          double& work) {
    AdaptiveIntegrator& leader = runners_[leader_];
    AdaptiveIntegrator& challenger = runners_[1 - leader_];
    challenger.restart();
    const std::int64_t patience = AdaptiveIntegrator::patience(system);
    std::array<double, 2> earlier{stride.from, stride.from};
    for (;;) {
        auto failure = leader.advanceWithin(allowance_, system, stride, state, work);
        if (!failure || failure->kind != Failure::Kind::TooManySteps)
            return failure;
        const auto challenge = challenger.advanceWithin(allowance_, system, stride, state, work);
        if (!challenge) {
            leader_ = 1 - leader_;
            return std::nullopt;
        }
        const bool challengerOut = challenge->kind != Failure::Kind::TooManySteps ||
                                   challenger.hopeless(stride, earlier[1], allowance_);
        if (allowance_ == patience && challengerOut && leader.hopeless(stride, earlier[0], allowance_))
            return failure;
        earlier = {leader.time(), challenger.time()};
        allowance_ = std::min(2 * allowance_, patience);
    }
}

Statistics TrueSolution::statistics() const {
    Statistics total = exact_.statistics();
    for (const AdaptiveIntegrator& runner : runners_) {
        const Statistics part = runner.statistics();
        total.steps += part.steps;
        total.rejectedSteps += part.rejectedSteps;
        total.evaluations += part.evaluations;
        total.jacobians += part.jacobians;
    }
    if (isExact_ != true)
        total.lastStep = runners_[leader_].statistics().lastStep;
    return total;
}

} // namespace oscilla
