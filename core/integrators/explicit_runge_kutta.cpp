#include "core/integrators/explicit_runge_kutta.h"

#include <array>
#include <utility>

namespace oscilla {

std::string ExplicitRungeKutta::prepare(const System& system) {
    slopes_.resize(tableau_->b.size(), system.outline().stateCount);
    marched_.resize(2 * end_.size());
    return {};
}

bool ExplicitRungeKutta::march(System& system, March& march) {
    if (fresh_ || !tableau_->error.empty())
        return false;
    const bool jumpsAtSamples = system.outline().jumpsAtSamples;
    const std::size_t count = end_.size() - 1;
    const double* point = end_.data();
    double* next = marched_.data();
    double* spare = next + end_.size();
    double time = reached_;
    for (std::int64_t k = 1; k <= march.count; ++k) {
        const double to = march.origin + static_cast<double>(march.first + k) * march.step;
        const Stride read = strideAsRead({std::exchange(time, to), to, march.step}, jumpsAtSamples);
        if (!system.evaluateStages(*tableau_, read.from, {point, count}, std::array{read.to, read.step},
                                   {next, count + 1}))
            return false;
        next[count] += point[count];
        march.largestWork = std::max(march.largestWork, std::abs(next[count]));
        point = next;
        std::swap(next, spare);
    }
    // A step adds to each number, so one that is not finite stays so.
    if (!allFinite({point, count + 1}))
        return false;
    resume(time, {point, count + 1});
    statistics_.steps += march.count;
    statistics_.evaluations += march.count * std::ssize(tableau_->b);
    return true;
}

bool ExplicitRungeKutta::formula(Probe& probe, const Stride& stride, std::span<const double> state,
                                 std::span<double> next) {
    // Read singly: one wide load of both would wait until all before it is done.
    const volatile Stride& fresh = stride;
    const std::array<double, 2> inputs{fresh.to, fresh.step};
    if (!tableau_->error.empty() ||
        !probe.stages(*tableau_, tableau_->b.size(), stride.from, state, inputs, next))
        stageByStage(probe, stride, state, next);
    return true;
}

[[gnu::noinline]] void ExplicitRungeKutta::stageByStage(Probe& probe, const Stride& stride,
                                                        std::span<const double> state,
                                                        std::span<double> next) {
    const std::span<double> point = next.first(state.size());
    slopes_.power(0) = probe.rates(stride.from, state, slopes_.rates(0));
    for (std::size_t i = 1; i < tableau_->b.size(); ++i) {
        slopes_.advance(state, stride.step, tableau_->a[i], point);
        slopes_.power(i) = probe.rates(stageTime(stride, tableau_->c[i]), point, slopes_.rates(i));
    }
    slopes_.advance(state, stride.step, tableau_->b, next);
}

} // namespace oscilla
