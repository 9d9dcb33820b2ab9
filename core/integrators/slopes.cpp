#include "core/integrators/slopes.h"

namespace oscilla {

void Slopes::combine(std::span<const double> weights, std::span<double> sum) const {
    bool first = true;
    for (std::size_t stage = 0; stage < weights.size(); ++stage) {
        const double weight = weights[stage];
        if (weight == 0)
            continue;
        const double* slope = values_.data() + stage * width_;
        if (first)
            for (std::size_t i = 0; i < sum.size(); ++i)
                sum[i] = weight * slope[i];
        else
            for (std::size_t i = 0; i < sum.size(); ++i)
                sum[i] += weight * slope[i];
        first = false;
    }
}

void Slopes::advance(std::span<const double> start, double step, std::span<const double> weights,
                     std::span<double> result) const {
    combine(weights, result);
    for (std::size_t i = 0; i < start.size(); ++i)
        result[i] = start[i] + step * result[i];
    for (std::size_t i = start.size(); i < result.size(); ++i)
        result[i] *= step;
}

} // namespace oscilla
