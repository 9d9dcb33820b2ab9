#include "core/analysis/branches/families/front_sliding.h"

#include "core/linalg/banded_lu.h"

#include <cmath>
#include <numeric>

// A front that moves by w changes the states by -w x'. So the speeds w of the mesh points are those that make
// ∫ |δx + w x'|² + λ ∫ w'² least: exact at the fronts, and straight lines between them.
namespace oscilla {
namespace {

/// The w of pull_k w_k - λ (w'_k - w'_(k-1)) = push_k at each mesh point, with the last one the first again.
std::vector<double> meshSpeeds(std::span<const double> mesh, std::span<const double> pulls,
                               std::span<const double> pushes, double lambda, bool hasFixedEnds) {
    const std::size_t last = mesh.size() - 1;
    const auto tie = [&](std::size_t interval) { return lambda / (mesh[interval + 1] - mesh[interval]); };
    BandedLu equations;
    equations.reset(last + 1, 1, 1);
    equations(0, 0) = equations(last, last) = 1;
    for (std::size_t k = 1; k < last; ++k) {
        equations(k, k - 1) = -tie(k - 1);
        equations(k, k) = pulls[k] + tie(k - 1) + tie(k);
        equations(k, k + 1) = -tie(k);
    }
    equations.factor();
    std::vector<double> speeds(pushes.begin(), pushes.end());
    speeds.front() = speeds.back() = 0;
    equations.solve(speeds);
    if (hasFixedEnds)
        return speeds;
    std::vector<double> ofEnds(last + 1);
    ofEnds.front() = ofEnds.back() = 1;
    equations.solve(ofEnds);
    const double atEnds =
        (pushes[0] + pushes[last] + tie(0) * speeds[1] + tie(last - 1) * speeds[last - 1]) /
        (pulls[0] + pulls[last] + tie(0) * (1 - ofEnds[1]) + tie(last - 1) * (1 - ofEnds[last - 1]));
    for (std::size_t k = 0; k <= last; ++k)
        speeds[k] += atEnds * ofEnds[k];
    return speeds;
}

} // namespace

std::optional<Solution> slidAlongTangent(const Solution& orbit, double length, bool isDriven) {
    const std::size_t n = orbit.scales.size();
    const std::vector<double> slopes = slopesAtNodes(orbit);
    std::vector<double> pulls(orbit.mesh.size());
    std::vector<double> pushes(orbit.mesh.size());
    double meanSpeed = 0;
    for (std::size_t node = 0; node < nodeCountOf(orbit); ++node) {
        double square = 0;
        double along = 0;
        for (std::size_t i = 0; i < n; ++i) {
            const double slope = slopes[node * n + i] / orbit.scales[i];
            square += slope * slope;
            along -= slope * orbit.tangent[node * n + i] / orbit.scales[i];
        }
        const double weight = weightOfNode(orbit.mesh, node);
        const std::size_t nearer = (node + Collocation::degree / 2) / Collocation::nodeCount;
        pulls[nearer] += weight * square;
        pushes[nearer] += weight * along;
        meanSpeed += weight * std::sqrt(square);
    }
    // The mean square of the speed is 1.2 times the square of its mean for a sine, and far more with fronts.
    if (!(meanSpeed > 1e-6 && std::accumulate(pulls.begin(), pulls.end(), 0.0) > 3 * meanSpeed * meanSpeed))
        return std::nullopt;

    const std::vector<double> speeds =
        meshSpeeds(orbit.mesh, pulls, pushes, 1e-3 * meanSpeed * meanSpeed, isDriven);
    Solution guess = orbit.advanced(length);
    for (std::size_t k = 1; k < speeds.size(); ++k) {
        guess.mesh[k] += length * (speeds[k] - speeds[0]);
        if (!(guess.mesh[k] - guess.mesh[k - 1] > 0.3 * (orbit.mesh[k] - orbit.mesh[k - 1])))
            return std::nullopt;
    }
    guess.mesh.back() = 1;
    for (std::size_t node = 0; node < nodeCountOf(orbit); ++node) {
        const std::size_t interval = node / Collocation::nodeCount;
        const double speed = std::lerp(speeds[interval], speeds[interval + 1],
                                       Collocation::rule().nodes[node % Collocation::nodeCount]);
        for (std::size_t i = 0; i < n; ++i)
            guess.unknowns[node * n + i] += length * speed * slopes[node * n + i];
    }
    return guess;
}

} // namespace oscilla
