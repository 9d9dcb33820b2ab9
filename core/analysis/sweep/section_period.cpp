#include "core/analysis/sweep/section_period.h"

#include <cmath>

namespace oscilla {
namespace {

constexpr std::size_t longestSectionPeriod = 32;
constexpr double sameSampleShare = 1e-3;

/// Each sample is held against the last round, not the next one, so that a slow drift does not pass.
bool repeatsAfter(const PointResult& point, std::size_t period) {
    const std::size_t width = point.swings.size() + 1;
    const auto fromEnd = point.samples.rbegin();
    for (std::size_t back = period * width; back < point.samples.size() / 2; ++back) {
        const std::size_t column = width - 1 - back % width;
        const double gap = std::abs(fromEnd[back] - fromEnd[back % (period * width)]);
        if (column > 0 && !(gap <= sameSampleShare * point.swings[column - 1].size()))
            return false;
    }
    return true;
}

} // namespace

std::size_t sectionPeriod(const PointResult& point) {
    const std::size_t count = point.samples.size() / (point.swings.size() + 1);
    for (std::size_t period = 1; period <= longestSectionPeriod && 6 * period <= count; ++period)
        if (repeatsAfter(point, period))
            return period;
    return 0;
}

} // namespace oscilla
