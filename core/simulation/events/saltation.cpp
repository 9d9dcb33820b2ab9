#include "core/simulation/events/saltation.h"

#include "core/linalg/matrix_parts.h"

#include <algorithm>

namespace oscilla {
namespace {

/// How much of `direction` to add to the state for a central difference.
double differenceShare(std::span<const double> state, std::span<const double> direction) {
    const double share =
        1e-6 * std::max(largestMagnitude(state.first(direction.size())), 1e-3) / largestMagnitude(direction);
    return std::isfinite(share) ? share : 0;
}

std::vector<double> movedAlong(std::span<const double> state, double share,
                               std::span<const double> direction) {
    std::vector<double> moved(state.begin(), state.end());
    for (std::size_t i = 0; i < direction.size(); ++i)
        moved[i] += share * direction[i];
    return moved;
}

} // namespace

Saltation::Saltation(const Instant& instant, Transitions transitions, std::span<const char> fired)
    : system_(instant.system), transitions_(std::move(transitions)), fired_(fired.begin(), fired.end()),
      time_(instant.time), state_(instant.state.begin(), instant.state.end()),
      count_(instant.system.driven().disturbedStates) {}

double Saltation::delay() {
    const auto guard = static_cast<std::size_t>(std::ranges::find(fired_, true) - fired_.begin());
    const std::span<const double> disturbance = std::span(state_).subspan(count_, count_);
    const double share = differenceShare(state_, disturbance);
    if (guard >= std::min(fired_.size(), system_.driven().ownGuardCount()) || share == 0)
        return 0;
    const auto valueAt = [&](double along) {
        return system_.evaluate(ModelSystem::Guards, time_, movedAlong(state_, along, disturbance))[guard];
    };
    const double change = (valueAt(share) - valueAt(-share)) / (2 * share);
    const std::span<const double> guards = system_.evaluate(ModelSystem::Guards, time_, state_);
    const double slope = guards[system_.driven().guards.size() + guard];
    // A guard that has jumped past 0 was sent there by the clock, which no disturbance moves.
    return std::abs(guards[guard]) < 1e-6 * std::abs(slope) ? -change / slope : 0;
}

std::optional<std::vector<double>> Saltation::jumpedFrom(double share, std::span<const double> direction,
                                                         double delay, const Instant& after) const {
    ModelSystem system = system_;
    std::vector<double> state = movedAlong(state_, share, direction);
    Instant instant{system, time_ + share * delay, state, 1e3 * after.window, after.shortestFlight};
    const Transitions::Outcome outcome = Transitions(transitions_).pass(instant, fired_, HUGE_VAL);
    if (outcome.failure || !outcome.hasJumped || reactionModes(system) != reactionModes(after.system))
        return std::nullopt;
    return state;
}

void Saltation::apply(Instant& after, bool hasJumped) {
    const double lateness = delay();
    std::vector<double> rates(state_.size());
    system_.rates(time_, state_, rates);
    std::vector<double> direction =
        movedAlong(std::span(state_).subspan(count_, count_), lateness, std::span(rates).first(count_));
    double share = differenceShare(state_, direction);
    if (lateness != 0)
        share = std::min(share > 0 ? share : HUGE_VAL, 1e-6 * std::max(time_, 1.0) / std::abs(lateness));
    // Near a graze, a wide difference would miss the impact on one side.
    for (int attempt = 0; attempt < 3 && hasJumped && share > 0; ++attempt, share /= 100) {
        const auto ahead = jumpedFrom(share, direction, lateness, after);
        const auto behind = jumpedFrom(-share, direction, lateness, after);
        if (!ahead || !behind)
            continue;
        for (std::size_t i = 0; i < count_; ++i)
            direction[i] = ((*ahead)[i] - (*behind)[i]) / (2 * share);
        break;
    }
    after.system.rates(time_, after.state, rates);
    for (std::size_t i = 0; i < count_; ++i)
        after.state[count_ + i] = direction[i] - rates[i] * lateness;
    if (after.system.manifold().holdsAny())
        projectDisturbance(after.system, time_, after.state);
}

void projectDisturbance(ModelSystem& system, double time, std::span<double> state) {
    const std::size_t count = system.driven().disturbedStates;
    const std::span<double> disturbance = state.subspan(count, count);
    const double share = differenceShare(state, disturbance);
    if (share == 0)
        return;
    std::vector<double> ahead = movedAlong(state, share, disturbance);
    std::vector<double> behind = movedAlong(state, -share, disturbance);
    system.manifold().project(time, ahead);
    system.manifold().project(time, behind);
    const double size = largestMagnitude(disturbance);
    for (std::size_t i = 0; i < count; ++i)
        disturbance[i] = (ahead[i] - behind[i]) / (2 * share);
    if (largestMagnitude(disturbance) < 1e-8 * size) // Only the rounding of the difference is left.
        std::ranges::fill(disturbance, 0.0);
}

} // namespace oscilla
