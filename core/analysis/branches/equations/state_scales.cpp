#include "core/analysis/branches/equations/state_scales.h"

#include "core/linalg/balancing.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

constexpr double somePhase = 0.137;

/// The largest size that each slope has in the range.
Matrix typicalSlopes(VariedField& field, const BranchPlan& plan, std::vector<double> point) {
    Matrix sizes(field.size(), field.size());
    for (const double share : {0.0, 0.01, 0.1}) {
        point.back() = std::lerp(plan.from, plan.to, share);
        const Matrix a = field.stateMatrix(somePhase, point);
        std::ranges::transform(sizes.values(), a.values(), sizes.values().begin(),
                               [](double size, double slope) {
                                   return std::isfinite(slope) ? std::max(size, std::abs(slope)) : size;
                               });
    }
    return sizes;
}

/// How far the states move, in units of `ratios`, until an equation's slopes have changed by half. Infinite
/// for linear equations.
double reachOfLinearisation(VariedField& field, const std::vector<double>& point, const Matrix& typical,
                            std::span<const double> ratios) {
    const auto slopesAt = [&](double distance) {
        std::vector<double> moved = point;
        for (std::size_t i = 0; i < ratios.size(); ++i)
            moved[i] += distance * ratios[i] * (1 + 0.4 * std::sin(static_cast<double>(3 * i * i)));
        return rescaled(field.stateMatrix(somePhase, moved), ratios);
    };
    for (double distance = 0x1p-50; distance < 0x1p50; distance *= 4) {
        // The nearer place is off the point too, which may lie on a corner.
        const Matrix change = slopesAt(distance) - slopesAt(distance / 1024);
        for (std::size_t i = 0; i < ratios.size(); ++i)
            if (const double size = largestMagnitude(typical.row(i));
                size > 0 && !(largestMagnitude(change.row(i)) <= size / 2))
                return distance;
    }
    return HUGE_VAL;
}

} // namespace

std::vector<double> stateScales(VariedField& field, const BranchPlan& plan, std::span<const double> middle,
                                std::span<const double> sizes) {
    std::vector<double> point(middle.begin(), middle.end());
    point.push_back(std::lerp(plan.from, plan.to, 0.01));
    const Matrix typical = typicalSlopes(field, plan, point);
    std::vector<double> scales = balancingScales(typical);
    const double largest = largestMagnitude(scales);
    double size = 0;
    for (std::size_t i = 0; i < scales.size(); ++i) {
        scales[i] /= largest;
        size = std::max(size, std::abs(sizes[i]) / scales[i]);
    }
    const double reach = reachOfLinearisation(field, point, rescaled(typical, scales), scales);
    const double unit = std::isinf(reach)     ? (size > 1e-15 ? size : 1)
                        : size > 1e-9 * reach ? std::clamp(reach, 1e-4 * size, size)
                                              : reach;
    for (double& scale : scales)
        scale *= unit / 2;
    return scales;
}

} // namespace oscilla
