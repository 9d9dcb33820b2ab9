#include "core/integrators/slopes.h"

#include <algorithm>
#include <array>

namespace oscilla {
namespace {

/// Σ wₛ kₛ for `Count` neighbouring entries, of which `slope` points to the first stage's. With a fixed
/// count they stay in vector registers.
template <std::size_t Count>
std::array<double, Count> weightedSlopes(const double* slope, std::size_t width,
                                         std::span<const double> weights) {
    std::array<double, Count> sums;
    sums.fill(-0.0); // The only zero that leaves every first term as it is.
    for (std::size_t stage = 0; stage < weights.size(); ++stage)
        if (const double weight = weights[stage]; weight != 0)
#pragma GCC unroll 8
            for (std::size_t i = 0; i < Count; ++i)
                sums[i] += weight * slope[stage * width + i];
    return sums;
}

} // namespace

// One pass, since a long system's vectors do not stay in the cache from one pass to the next.
void Slopes::advance(std::span<const double> start, double step, std::span<const double> weights,
                     std::span<double> result) const {
    constexpr std::size_t block = 8;
    std::size_t i = 0;
    for (; i + block <= start.size(); i += block) {
        std::array sums = weightedSlopes<block>(&values_[i], width_, weights);
#pragma GCC unroll 8
        for (std::size_t k = 0; k < block; ++k)
            sums[k] = start[i + k] + step * sums[k];
        std::ranges::copy(sums, &result[i]);
    }
    for (; i < result.size(); ++i) {
        const double change = step * weightedSlopes<1>(&values_[i], width_, weights)[0];
        result[i] = i < start.size() ? start[i] + change : change;
    }
}

} // namespace oscilla
