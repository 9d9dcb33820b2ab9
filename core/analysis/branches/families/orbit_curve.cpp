#include "core/analysis/branches/families/orbit_curve.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace oscilla {
namespace {

/// Legendre's polynomial of the rule's degree on [-1, 1], and its slope.
std::pair<double, double> legendreAt(double x) {
    double before = 1;
    double value = x;
    for (double k = 2; k <= Collocation::degree; ++k)
        before = std::exchange(value, ((2 * k - 1) * x * value - (k - 1) * before) / k);
    return {value, Collocation::degree * (x * value - before) / (x * x - 1)};
}

Collocation makeCollocation() {
    Collocation rule;
    for (std::size_t j = 1; j < Collocation::nodeCount; ++j) {
        double x =
            -std::cos(std::numbers::pi * (static_cast<double>(j) - 0.25) / (Collocation::degree + 0.5));
        for (int step = 0; step < 6; ++step)
            x -= legendreAt(x).first / legendreAt(x).second;
        rule.nodes[j] = (1 + x) / 2;
        rule.weights[j] = 1 / ((1 - x * x) * std::pow(legendreAt(x).second, 2));
    }
    rule.leading.fill(1);
    for (std::size_t j = 0; j < Collocation::nodeCount; ++j)
        for (std::size_t k = 0; k < Collocation::nodeCount; ++k)
            rule.leading[j] /= j == k ? 1 : rule.nodes[j] - rule.nodes[k];
    for (std::size_t j = 0; j < Collocation::nodeCount; ++j) {
        for (std::size_t k = 0; k < Collocation::nodeCount; ++k) {
            if (k == j)
                continue;
            rule.slopes[j][k] = rule.leading[k] / rule.leading[j] / (rule.nodes[j] - rule.nodes[k]);
            rule.slopes[j][j] -= rule.slopes[j][k];
        }
    }
    rule.atEnd = rule.basisAt(1);
    return rule;
}

/// The states of unknowns or of a tangent, at a phase from 0 to 1. One more entry is left free.
std::vector<double> statesAtPhase(std::span<const double> mesh, std::span<const double> values,
                                  double phase) {
    const std::size_t n = (values.size() - 2) / ((mesh.size() - 1) * Collocation::nodeCount);
    const std::size_t interval = std::upper_bound(mesh.begin() + 1, mesh.end() - 1, phase) - mesh.begin() - 1;
    const Collocation::Row basis =
        Collocation::rule().basisAt((phase - mesh[interval]) / (mesh[interval + 1] - mesh[interval]));
    const double* start = &values[interval * Collocation::nodeCount * n];
    std::vector<double> states(n + 1);
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 1; j < Collocation::nodeCount; ++j)
            states[i] += basis[j] * (start[j * n + i] - start[i]);
        states[i] += start[i];
    }
    return states;
}

} // namespace

const Collocation& Collocation::rule() {
    static const Collocation rule = makeCollocation();
    return rule;
}

Collocation::Row Collocation::basisAt(double share) const {
    Row basis = leading;
    double before = 1;
    double after = 1;
    for (std::size_t j = 0; j < nodeCount; ++j) {
        basis[j] *= std::exchange(before, before * (share - nodes[j]));
        basis[degree - j] *= std::exchange(after, after * (share - nodes[degree - j]));
    }
    return basis;
}

double phaseOfNode(std::span<const double> mesh, std::size_t node) {
    const std::size_t interval = node / Collocation::nodeCount;
    return mesh[interval] +
           (mesh[interval + 1] - mesh[interval]) * Collocation::rule().nodes[node % Collocation::nodeCount];
}

double weightOfNode(std::span<const double> mesh, std::size_t node) {
    const std::size_t interval = node / Collocation::nodeCount;
    return (mesh[interval + 1] - mesh[interval]) * Collocation::rule().weights[node % Collocation::nodeCount];
}

std::vector<double> evenMesh(std::size_t intervals) {
    std::vector<double> mesh;
    for (std::size_t k = 0; k <= intervals; ++k)
        mesh.push_back(static_cast<double>(k) / static_cast<double>(intervals));
    return mesh;
}

std::vector<double> pointAtPhase(const Solution& orbit, double phase) {
    const double rounds = std::floor(phase);
    std::vector<double> point = statesAtPhase(orbit.mesh, orbit.unknowns, phase - rounds);
    for (std::size_t i = 0; i < orbit.turns.size(); ++i)
        point[i] += rounds * orbit.turns[i];
    point.back() = orbit.value();
    return point;
}

std::vector<double> pointAtNode(const Solution& orbit, std::size_t node) {
    const double* states = &orbit.unknowns[node * orbit.turns.size()];
    std::vector<double> point(states, states + orbit.turns.size() + 1);
    point.back() = orbit.value();
    return point;
}

std::vector<double> slopesAtNodes(const Solution& orbit) {
    const std::size_t n = orbit.scales.size();
    const Collocation& rule = Collocation::rule();
    std::vector<double> slopes(orbit.unknowns.size());
    for (std::size_t node = 0; node < nodeCountOf(orbit); ++node) {
        const std::size_t interval = node / Collocation::nodeCount;
        const double* start = &orbit.unknowns[interval * Collocation::nodeCount * n];
        for (std::size_t i = 0; i < n; ++i) {
            for (std::size_t j = 1; j < Collocation::nodeCount; ++j)
                slopes[node * n + i] +=
                    rule.slopes[node % Collocation::nodeCount][j] * (start[j * n + i] - start[i]);
            slopes[node * n + i] /= orbit.mesh[interval + 1] - orbit.mesh[interval];
        }
    }
    return slopes;
}

std::vector<double> sampledOnMesh(std::span<const double> mesh, std::size_t stateCount, double duration,
                                  double value, const std::function<std::vector<double>(double)>& at) {
    std::vector<double> unknowns;
    for (std::size_t node = 0; node < (mesh.size() - 1) * Collocation::nodeCount; ++node)
        std::copy_n(at(phaseOfNode(mesh, node)).begin(), stateCount, std::back_inserter(unknowns));
    unknowns.insert(unknowns.end(), {duration, value});
    return unknowns;
}

Solution resampled(const Solution& orbit, std::vector<double> mesh, double rounds, double start) {
    const std::size_t n = orbit.turns.size();
    Solution result = orbit;
    result.unknowns = sampledOnMesh(mesh, n, rounds * durationOf(orbit), orbit.value(), [&](double phase) {
        return pointAtPhase(orbit, start + rounds * phase);
    });
    result.tangent = sampledOnMesh(
        mesh, n, rounds * orbit.tangent[orbit.tangent.size() - 2], orbit.tangent.back(), [&](double phase) {
            phase = start + rounds * phase;
            return statesAtPhase(orbit.mesh, orbit.tangent, phase - std::floor(phase));
        });
    result.mesh = std::move(mesh);
    for (double& turn : result.turns)
        turn *= rounds;
    return result;
}

Solution doubledOrbit(const Solution& orbit) {
    std::vector<double> mesh{0};
    for (const double half : {0.0, 0.5})
        for (const double phase : std::span(orbit.mesh).subspan(1))
            mesh.push_back(half + phase / 2);
    return resampled(orbit, std::move(mesh), 2);
}

Solution halvedOrbit(const Solution& orbit) {
    std::vector<double> mesh;
    for (std::size_t k = 0; orbit.mesh[k] < 0.4999; ++k)
        mesh.push_back(2 * orbit.mesh[k]);
    mesh.push_back(1);
    Solution half = resampled(orbit, mesh.size() > 2 ? mesh : evenMesh(4), 0.5);
    for (std::size_t node = 0, n = half.turns.size(); node < nodeCountOf(half); ++node) {
        const std::vector<double> other = pointAtPhase(orbit, (1 + phaseOfNode(half.mesh, node)) / 2);
        for (std::size_t i = 0; i < n; ++i)
            half.unknowns[node * n + i] = (half.unknowns[node * n + i] + other[i] - half.turns[i]) / 2;
    }
    return half;
}

double gapBetweenHalves(const Solution& orbit) {
    double squares = 0;
    for (std::size_t node = 0; node < nodeCountOf(orbit); ++node) {
        const std::vector<double> opposite = pointAtPhase(orbit, phaseOfNode(orbit.mesh, node) + 0.5);
        for (std::size_t i = 0; i < orbit.turns.size(); ++i) {
            const double gap =
                opposite[i] - orbit.turns[i] / 2 - orbit.unknowns[node * orbit.turns.size() + i];
            squares += weightOfNode(orbit.mesh, node) * std::pow(gap / orbit.scales[i], 2);
        }
    }
    return std::sqrt(squares);
}

// Each is climbed from its node by parabolas of shrinking width.
std::vector<OrbitPeak> peaksOverOrbit(std::span<const double> mesh, std::span<const double> atNodes,
                                      double sign, double least, const std::function<double(double)>& at) {
    std::vector<OrbitPeak> peaks;
    for (std::size_t node = 0, count = atNodes.size(); node < count; ++node) {
        OrbitPeak here{0, sign * atNodes[node]};
        if (!(here.height > least && here.height > sign * atNodes[(node + count - 1) % count] &&
              here.height >= sign * atNodes[(node + 1) % count]))
            continue;
        here.phase = phaseOfNode(mesh, node);
        OrbitPeak& best = peaks.emplace_back(here);
        const auto visit = [&](double phase) {
            const OrbitPeak visited{phase, sign * at(phase)};
            best = visited.height > best.height ? visited : best;
            return visited;
        };
        const std::size_t interval = node / Collocation::nodeCount;
        double width = (mesh[interval + 1] - mesh[interval]) / 8;
        for (int round = 0; round < 3; ++round, width /= 10) {
            const double before = visit(here.phase - width).height;
            const double after = visit(here.phase + width).height;
            if (const double bend = 2 * here.height - before - after; bend > 0)
                here = visit(here.phase + width * std::clamp((after - before) / (2 * bend), -1.0, 1.0));
        }
    }
    return peaks;
}

std::pair<double, double> extremesOverOrbit(std::span<const double> mesh, std::span<const double> atNodes,
                                            const std::function<double(double)>& at) {
    const auto [low, high] = std::ranges::minmax(atNodes);
    const auto topOf = [&, swing = high - low](double sign, double top) {
        for (const OrbitPeak& peak : peaksOverOrbit(mesh, atNodes, sign, top - 0.03 * swing, at))
            top = std::max(top, peak.height);
        return top;
    };
    return {-topOf(-1, -low), topOf(1, high)};
}

} // namespace oscilla
