#include "core/analysis/branches/families/orbit_mesh.h"

#include "core/analysis/branches/families/orbit_corners.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// An interval's load is the number of intervals that its stretch of the orbit should have.
namespace oscilla {
namespace {

/// Of an interval's highest Chebyshev coefficient, over the swing. The error at its ends is about the square.
constexpr double coefficientTolerance = 1e-6;
/// What a small motion may turn or grow by in one interval, and what it may shrink by, as exponents.
constexpr double mostTurning = 1.5;
constexpr double mostDecay = 5;
constexpr double leastIntervals = 8;
constexpr double mostIntervals = 2000;
/// Small motions that are far faster than the orbit get no more than this many.
constexpr double intervalsForTurning = 300;
constexpr double intervalsForDecay = 120;

double totalOf(std::span<const double> loads) {
    return std::accumulate(loads.begin(), loads.end(), 0.0);
}

std::vector<double> loadsOfShape(const Solution& orbit) {
    const std::size_t n = orbit.turns.size();
    std::vector<Swing> swings(n);
    for (std::size_t k = 0; k < nodeCountOf(orbit) * n; ++k)
        swings[k % n].cover(orbit.unknowns[k]);
    double widest = 0;
    for (std::size_t i = 0; i < n; ++i)
        widest = std::max(widest, swings[i].size() / orbit.scales[i]);

    std::vector<double> loads(orbit.mesh.size() - 1);
    for (std::size_t k = 0; k < loads.size(); ++k) {
        double largest = 0;
        for (std::size_t i = 0; i < n; ++i) {
            const double* values = &orbit.unknowns[k * Collocation::nodeCount * n + i];
            double leading = 0;
            for (std::size_t j = 1; j < Collocation::nodeCount; ++j)
                leading += Collocation::rule().leading[j] * (values[j * n] - values[0]);
            const double size = std::max(
                {swings[i].size(), (1e-3 * widest + 1e-7) * orbit.scales[i], 1e-7 * std::abs(values[0])});
            largest = std::max(largest, std::abs(leading) / 2048 / size);
        }
        loads[k] = std::pow(largest / coefficientTolerance, 1.0 / Collocation::degree);
    }
    // The coefficient passes through 0 where the error does not.
    const std::vector<double> own = loads;
    const auto widthOf = [&](std::size_t k) { return orbit.mesh[k + 1] - orbit.mesh[k]; };
    for (std::size_t k = 0; k < own.size(); ++k)
        for (const std::size_t other : {(k + 1) % own.size(), (k + own.size() - 1) % own.size()})
            loads[k] = std::max(loads[k], 0.7 * own[other] * std::min(2.0, widthOf(k) / widthOf(other)));
    return loads;
}

/// The loads for small motions that turn or grow, and for those that decay.
std::array<std::vector<double>, 2> loadsOfSmallMotions(VariedField& field, const Solution& orbit) {
    std::array<std::vector<double>, 2> loads;
    for (std::size_t k = 0; k + 1 < orbit.mesh.size(); ++k) {
        const std::size_t node = k * Collocation::nodeCount + 3;
        const double span = durationOf(orbit) * (orbit.mesh[k + 1] - orbit.mesh[k]);
        const Matrix a =
            field.stateMatrix(durationOf(orbit) * phaseOfNode(orbit.mesh, node), pointAtNode(orbit, node));
        double turning = 0;
        double decay = 0;
        for (const Complex pole : eigenvalues(a)) {
            turning = std::max({turning, std::abs(pole.imag()) + std::min(0.0, pole.real()), pole.real()});
            decay = std::max(decay, std::abs(pole));
        }
        loads[0].push_back(span * turning / mostTurning);
        loads[1].push_back(span * decay / mostDecay);
    }
    return loads;
}

std::vector<double> loadsOf(VariedField& field, const Solution& orbit) {
    std::vector<double> loads = loadsOfShape(orbit);
    const auto [turning, decay] = loadsOfSmallMotions(field, orbit);
    const double turningShare = std::min(1.0, intervalsForTurning / totalOf(turning));
    const double decayShare = std::min(1.0, intervalsForDecay / totalOf(decay));
    for (std::size_t k = 0; k < loads.size(); ++k)
        loads[k] = orbit.fineness * std::max({loads[k], turningShare * turning[k], decayShare * decay[k],
                                              leastIntervals * (orbit.mesh[k + 1] - orbit.mesh[k])});
    return loads;
}

/// The mesh with its nearest point moved onto each corner, if none has far to go.
std::optional<std::vector<double>> snappedTo(std::span<const double> corners, std::vector<double> mesh) {
    std::size_t taken = 0;
    for (const double corner : corners) {
        std::size_t k = std::ranges::upper_bound(mesh, corner) - mesh.begin();
        const double width = mesh[k] - mesh[k - 1];
        k -= corner - mesh[k - 1] < mesh[k] - corner ? 1 : 0;
        if (k <= taken || k + 1 == mesh.size() || std::abs(mesh[k] - corner) > 0.3 * width)
            return std::nullopt;
        if (std::abs(mesh[k] - corner) > 1e-10)
            mesh[k] = corner;
        taken = k;
    }
    return mesh;
}

/// Intervals of equal load between each two corners.
std::vector<double> meshOfEqualLoads(std::span<const double> old, std::span<const double> loads,
                                     std::vector<double> corners) {
    std::vector<double> sums{0};
    for (const double load : loads)
        sums.push_back(sums.back() + load);
    const auto carried = [](std::span<const double> from, std::span<const double> to, double x) {
        const std::size_t k = std::upper_bound(from.begin() + 1, from.end() - 1, x) - from.begin();
        return std::lerp(to[k - 1], to[k], (x - from[k - 1]) / (from[k] - from[k - 1]));
    };
    std::vector<double> mesh{0};
    corners.push_back(1);
    for (const double corner : corners) {
        const double first = carried(old, sums, mesh.back());
        const double last = carried(old, sums, corner);
        const double count = std::ceil(last - first);
        for (double k = 1; k < count; ++k)
            mesh.push_back(carried(sums, old, std::lerp(first, last, k / count)));
        mesh.push_back(corner);
    }
    return mesh;
}

} // namespace

std::optional<std::vector<double>> betterMesh(VariedField& field, const Solution& orbit) {
    const std::vector<double> corners =
        field.hasSwitches() ? cornerPhases(field, orbit) : std::vector<double>();
    const std::vector<double> loads = loadsOf(field, orbit);
    const double wanted = totalOf(loads);
    if (!(wanted <= mostIntervals * orbit.fineness))
        throw MathError("the orbit has too many swings or too sharp features for " +
                        std::to_string(static_cast<int>(mostIntervals)) + " intervals");
    if (largestMagnitude(loads) < 1.4 &&
        1.6 * wanted + static_cast<double>(corners.size()) > static_cast<double>(loads.size()))
        if (auto snapped = snappedTo(corners, orbit.mesh))
            return *snapped == orbit.mesh ? std::nullopt : snapped;
    return meshOfEqualLoads(orbit.mesh, loads, corners);
}

bool hasUnresolvedDecay(VariedField& field, const Solution& orbit) {
    // Over N intervals, a decay by the exponent z comes out as one by 84 N² / z at most.
    const double exponent = mostDecay * totalOf(loadsOfSmallMotions(field, orbit)[1]);
    return (field.isDriven() || field.size() > 2) && 84 * std::pow(orbit.mesh.size() - 1, 2) < 20 * exponent;
}

} // namespace oscilla
