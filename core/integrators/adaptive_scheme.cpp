#include "core/integrators/adaptive_scheme.h"

#include <cmath>

namespace oscilla {

double errorNorm(std::span<const double> error, std::span<const double> start, std::span<const double> end,
                 const MethodOptions& options) {
    double sum = 0;
    for (std::size_t i = 0; i < error.size(); ++i) {
        const double ratio =
            error[i] / (options.atol + options.rtol * std::max(std::abs(start[i]), std::abs(end[i])));
        sum += ratio * ratio;
    }
    return std::sqrt(sum * (1 / static_cast<double>(error.size())));
}

} // namespace oscilla
