#include "core/integrators/newmark.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

std::unique_ptr<Stepper> makeVerlet(const Method&, const MethodOptions&) {
    return std::make_unique<Newmark>(NewmarkRule{});
}

std::unique_ptr<Stepper> makeYoshida(const Method&, const MethodOptions&) {
    constexpr double cubeRootOfTwo = 1.2599210498948732;
    const double outer = 1 / (2 - cubeRootOfTwo);
    return std::make_unique<Newmark>(NewmarkRule{.fractions = {outer, 1 - 2 * outer, outer}});
}

std::unique_ptr<Stepper> makeNewmark(const Method&, const MethodOptions& options) {
    return std::make_unique<Newmark>(NewmarkRule{options.beta, options.gamma});
}

std::unique_ptr<Stepper> makeGeneralizedAlpha(const Method&, const MethodOptions& options) {
    // Chung and Hulbert's choice: second order, and the least damping of slow modes for this ρ∞.
    const double alphaM = (2 * options.rhoInf - 1) / (options.rhoInf + 1);
    const double alphaF = options.rhoInf / (options.rhoInf + 1);
    const double gamma = 0.5 + alphaF - alphaM;
    return std::make_unique<Newmark>(NewmarkRule{(gamma + 0.5) * (gamma + 0.5) / 4, gamma, alphaM, alphaF});
}

Newmark::Newmark(NewmarkRule rule)
    : rule_(std::move(rule)), solvers_(rule_.fractions.size(), StageSolver(Matrix::identity(1), 100)) {}

std::string Newmark::prepare(const System& system) {
    const Structure& structure = system.outline();
    const Traits traits = system.traits();
    explicit_ = rule_.beta == 0 && !traits.forceDependsOnVelocity &&
                2 * structure.pairs.size() == structure.stateCount;
    conservative_ = traits.conservative;
    lastStep_ = 0;
    state_.resize(structure.stateCount);
    increments_.resize(structure.stateCount);
    for (std::vector<double>* withWork : {&slope_, &accelerations_, &base_, &openingLead_})
        withWork->resize(structure.stateCount + 1);
    if (!explicit_)
        for (StageSolver& solver : solvers_)
            if (std::string obstacle = solver.prepare(system.structure()); !obstacle.empty())
                return obstacle;
    return {};
}

bool Newmark::formula(Probe& probe, const Stride& stride, std::span<const double> state,
                      std::span<double> next) {
    carryOn(probe, stride, state);
    double& work = next.back() = 0;
    double node = 0;
    for (std::size_t part = 0; part < solvers_.size(); ++part) {
        const double fraction = rule_.fractions[part];
        node = part + 1 == solvers_.size() ? 1 : node + fraction;
        const auto done = substep(probe, solvers_[part], stageTime(stride, node), fraction * stride.step);
        if (!done)
            return false;
        work += *done;
    }
    std::ranges::copy(state_, next.begin());
    return true;
}

void Newmark::recall(const FixedStepper& other) {
    const auto& stepped = static_cast<const Newmark&>(other);
    openingLead_ = stepped.openingLead_;
    lastStep_ = stepped.lastStep_;
    recalled_ = true;
}

// a is the acceleration at t + (αm - αf) h, so its lead over f goes with the step.
void Newmark::carryOn(Probe& probe, const Stride& stride, std::span<const double> state) {
    const bool moved = lastStep_ == 0 || recalled_ || !std::ranges::equal(state, state_);
    if (moved) {
        std::ranges::copy(state, state_.begin());
        slope_.back() = probe.rates(stride.from, state, std::span(slope_).first(state.size()));
        if (lastStep_ == 0 || !rule_.remembers())
            accelerations_ = slope_;
    } else if (probe.system()
                   .outline()
                   .jumpsAtSamples) { // The acceleration jumps with f, and keeps its lead.
        std::ranges::transform(accelerations_, slope_, accelerations_.begin(), std::minus());
        slope_.back() = probe.rates(stride.from, state, std::span(slope_).first(state.size()));
        std::ranges::transform(accelerations_, slope_, accelerations_.begin(), std::plus());
    }
    const bool rescales = recalled_ || (!moved && stride.step != lastStep_);
    for (std::size_t i = 0; i < slope_.size() && (rescales || rule_.remembers()); ++i) {
        const double lead = recalled_ ? openingLead_[i] : accelerations_[i] - slope_[i];
        openingLead_[i] = rescales ? lead * (stride.step / lastStep_) : lead;
        if (rescales)
            accelerations_[i] = slope_[i] + openingLead_[i];
    }
    lastStep_ = stride.step;
}

// With a' = known + share f', the new velocity is v + base + weight f'. Putting a' in terms of v', which is
// the rate of q', gives the position the same form, so that one solver serves both.
std::optional<double> Newmark::substep(Probe& probe, StageSolver& solver, double endTime, double h) {
    const std::size_t count = state_.size();
    const double share = (1 - rule_.alphaF) / (1 - rule_.alphaM);
    const double weight = h * rule_.gamma * share;
    const double positionWeight = h * rule_.beta / rule_.gamma;
    const auto known = [this](std::size_t i) {
        return rule_.remembers()
                   ? (rule_.alphaF * slope_[i] - rule_.alphaM * accelerations_[i]) / (1 - rule_.alphaM)
                   : 0;
    };
    for (std::size_t i = 0; i <= count; ++i)
        base_[i] = h * ((1 - rule_.gamma) * accelerations_[i] + rule_.gamma * known(i));
    for (const auto [position, velocity] : probe.system().outline().pairs)
        base_[position] =
            (h - positionWeight) * state_[velocity] + h * (h / 2 - positionWeight) * accelerations_[velocity];
    for (std::size_t i = 0; i <= count; ++i)
        accelerations_[i] = known(i);

    if (explicit_) {
        if (!kickExplicitly(probe, endTime, h, weight))
            return std::nullopt;
    } else {
        std::ranges::fill(increments_, 0.0);
        if (rule_.beta == 0)
            for (const StatePair& pair : probe.system().outline().pairs)
                increments_[pair.position] = base_[pair.position];
        if (!solver.solve(probe, {state_, {&endTime, 1}, base_, weight, positionWeight}, increments_))
            return std::nullopt;
        for (std::size_t i = 0; i < count; ++i)
            state_[i] += increments_[i];
        std::ranges::copy(solver.rates(0), slope_.begin());
        slope_.back() = solver.powers()[0];
    }
    for (std::size_t i = 0; i <= count; ++i)
        accelerations_[i] += share * slope_[i];
    return base_.back() + weight * slope_.back();
}

bool Newmark::kickExplicitly(Probe& probe, double endTime, double h, double weight) {
    const std::span<double> rates = std::span(slope_).first(state_.size());
    const bool constrained = probe.system().outline().hasConstraints;
    if (constrained)
        increments_ = state_;
    for (std::size_t i = 0; i < state_.size(); ++i)
        state_[i] += base_[i];
    if (constrained && !probe.system().shake(endTime - h, increments_, h, state_))
        return false;
    slope_.back() = probe.rates(endTime, state_, rates);
    for (const StatePair& pair : probe.system().outline().pairs)
        state_[pair.velocity] += weight * rates[pair.velocity];
    if (constrained)
        probe.system().rattle(endTime, state_);
    // The force is the same at the new velocity, but its power is not.
    if (!conservative_)
        slope_.back() = probe.rates(endTime, state_, rates);
    return true;
}

} // namespace oscilla
