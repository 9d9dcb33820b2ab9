#include "core/integrators/explicit_runge_kutta.h"

#include <algorithm>

namespace oscilla {

std::string ExplicitRungeKutta::prepare(const System& system) {
    slopes_.resize(tableau_->b.size(), system.structure().stateCount);
    result_.resize(system.structure().stateCount + 1);
    return {};
}

std::optional<double> ExplicitRungeKutta::step(Probe& probe, const Stride& stride,
                                               std::span<const double> state, std::span<double> next) {
    slopes_.power(0) = probe.rates(stride.from, state, slopes_.rates(0));
    for (std::size_t i = 1; i < tableau_->b.size(); ++i) {
        slopes_.advance(state, stride.step, tableau_->a[i], next);
        slopes_.power(i) = probe.rates(stageTime(stride, tableau_->c[i]), next, slopes_.rates(i));
    }
    slopes_.advance(state, stride.step, tableau_->b, result_);
    std::copy_n(result_.begin(), next.size(), next.begin());
    return result_.back();
}

} // namespace oscilla
