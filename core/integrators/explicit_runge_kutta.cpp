#include "core/integrators/explicit_runge_kutta.h"

#include <array>

namespace oscilla {

std::string ExplicitRungeKutta::prepare(const System& system) {
    slopes_.resize(tableau_->b.size(), system.outline().stateCount);
    return {};
}

bool ExplicitRungeKutta::formula(Probe& probe, const Stride& stride, std::span<const double> state,
                                 std::span<double> next) {
    if (tableau_->error.empty() && probe.stages(*tableau_, tableau_->b.size(), stride.from, state,
                                                std::array{stride.to, stride.step}, next))
        return true;
    const std::span<double> point = next.first(state.size());
    slopes_.power(0) = probe.rates(stride.from, state, slopes_.rates(0));
    for (std::size_t i = 1; i < tableau_->b.size(); ++i) {
        slopes_.advance(state, stride.step, tableau_->a[i], point);
        slopes_.power(i) = probe.rates(stageTime(stride, tableau_->c[i]), point, slopes_.rates(i));
    }
    slopes_.advance(state, stride.step, tableau_->b, next);
    return true;
}

} // namespace oscilla
