#pragma once

#include "core/analysis/branches/families/solution_family.h"

#include <functional>

// An orbit is a polynomial of degree 6 on each interval of a mesh of phases from 0 to 1. Its unknowns are the
// states at the nodes of each interval in turn, then its duration in the field's time, then the value.
namespace oscilla {

/// An interval's nodes are its start and its six Gauss points, at which the equations hold. That gives order
/// 12 at the ends of the intervals, and keeps the multipliers of an undamped system on the unit circle.
struct Collocation {
    static constexpr std::size_t degree = 6;
    static constexpr std::size_t nodeCount = degree + 1;
    using Row = std::array<double, nodeCount>;

    static const Collocation& rule();
    /// What each node's value counts for at this share of the interval.
    Row basisAt(double share) const;

    Row nodes{};
    Row weights{}; ///< Of the quadrature.
    Row leading{}; ///< What each node's value adds to the coefficient of the highest power.
    Row atEnd{};
    std::array<Row, nodeCount> slopes{}; ///< At each node, what each node's value adds to the derivative.
};

inline double durationOf(const Solution& orbit) {
    return orbit.unknowns[orbit.unknowns.size() - 2];
}
inline std::size_t nodeCountOf(const Solution& orbit) {
    return (orbit.mesh.size() - 1) * Collocation::nodeCount;
}
double phaseOfNode(std::span<const double> mesh, std::size_t node);
double weightOfNode(std::span<const double> mesh, std::size_t node);
std::vector<double> evenMesh(std::size_t intervals);

/// The states and the value at a phase, which may lie in another period.
std::vector<double> pointAtPhase(const Solution& orbit, double phase);
std::vector<double> pointAtNode(const Solution& orbit, std::size_t node);

/// The derivative by the phase, laid out as the unknowns are.
std::vector<double> slopesAtNodes(const Solution& orbit);

/// The states at each node of a mesh, then `duration` and `value`.
std::vector<double> sampledOnMesh(std::span<const double> mesh, std::size_t stateCount, double duration,
                                  double value, const std::function<std::vector<double>(double)>& at);

/// The orbit and its tangent on another mesh, which goes round it `rounds` times from the phase `start`.
Solution resampled(const Solution& orbit, std::vector<double> mesh, double rounds = 1, double start = 0);
Solution doubledOrbit(const Solution& orbit);
/// The mean of its two halves.
Solution halvedOrbit(const Solution& orbit);

/// How far the two halves of the orbit are apart, in its scales. It is 0 at a Hopf point and a period
/// doubling.
double gapBetweenHalves(const Solution& orbit);

struct OrbitPeak {
    double phase = 0;
    double height = 0;
};

/// The peaks above `least` of `sign` times a function of the phase, whose values at the nodes are given.
std::vector<OrbitPeak> peaksOverOrbit(std::span<const double> mesh, std::span<const double> atNodes,
                                      double sign, double least, const std::function<double(double)>& at);
/// The least and the greatest value of such a function.
std::pair<double, double> extremesOverOrbit(std::span<const double> mesh, std::span<const double> atNodes,
                                            const std::function<double(double)>& at);

} // namespace oscilla
