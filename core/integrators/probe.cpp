#include "core/integrators/probe.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

void Probe::jacobian(double time, std::span<const double> state, std::span<double> values) {
    ++statistics_.jacobians;
    system_.jacobian(time, state, values);
    std::ranges::replace_if(
        values, [](double value) { return !std::isfinite(value); }, 0.0);
}

void Probe::inspect(double time, std::span<const double> state, std::span<const double> rates, double power) {
    const auto fastest = std::ranges::max_element(rates, {}, [](double rate) { return std::abs(rate); });
    fastestState_ = static_cast<std::size_t>(fastest - rates.begin());
    if (!finding_.empty())
        return;
    if (!allFinite(state) || !allFinite(rates))
        finding_ = system_.explainNonFinite(time, state);
    else if (!std::isfinite(power))
        finding_ = "the rate of change of the energy is no longer a finite number";
}

} // namespace oscilla
