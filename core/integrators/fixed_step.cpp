#include "core/integrators/fixed_step.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

std::optional<Failure> FixedStepIntegrator::advance(System& system, const Stride& stride,
                                                    std::span<double> state, double& work) {
    if (!prepared_) {
        if (std::string obstacle = prepare(system); !obstacle.empty())
            return Failure{Failure::Kind::Unavailable, stride.from, std::move(obstacle)};
        next_.resize(state.size());
        prepared_ = true;
    }
    Probe probe(system, statistics_);
    const std::optional<double> done = step(probe, stride, state, next_);
    if (!done || !allFinite(next_) || !std::isfinite(work + *done))
        return explain(system, stride, state, done.has_value());

    std::ranges::copy(next_, state.begin());
    work += *done;
    ++statistics_.steps;
    statistics_.lastStep = stride.step;
    return std::nullopt;
}

Failure FixedStepIntegrator::explain(System& system, const Stride& stride, std::span<const double> state,
                                     bool solved) {
    Statistics uncounted;
    Probe probe(system, uncounted);
    probe.watch();
    prepare(system);
    step(probe, stride, state, next_);
    prepared_ = false;

    if (!probe.finding().empty())
        return {Failure::Kind::NotFinite, stride.from, probe.finding()};
    if (solved)
        return {Failure::Kind::NotFinite, stride.from, overflowCause, probe.fastestState()};
    return {Failure::Kind::NoConvergence, stride.from,
            "Newton's method does not converge on this step's equations (a shorter dt may help)",
            probe.fastestState()};
}

} // namespace oscilla
