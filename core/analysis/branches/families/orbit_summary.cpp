#include "core/analysis/branches/families/orbit_summary.h"

#include "core/analysis/linear/stability/monodromy.h"
#include "core/linalg/matrix_parts.h"
#include "core/linalg/product_eigenvalues.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Orthonormal columns that are square to the flow: the others of the reflection that takes it to an axis.
Matrix basisAcross(std::vector<double> flow) {
    const std::size_t n = flow.size();
    const double speed = lengthOf(flow);
    for (double& entry : flow)
        entry /= speed;
    flow[0] += std::copysign(1, flow[0]);
    Matrix basis(n, n - 1);
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t j = 1; j < n; ++j)
            basis(i, j - 1) = (i == j ? 1 : 0) - flow[i] * flow[j] / std::abs(flow[0]);
    return basis;
}

/// By Liouville's formula. In the plane that is the one multiplier beside 1, however stiff the equations are.
double logOfVolumeChange(VariedField& field, const Solution& orbit) {
    double sum = 0;
    for (std::size_t node = 0; node < nodeCountOf(orbit); ++node) {
        const std::span<const double> slopes =
            field.linearise(0, pointAtNode(orbit, node)).subspan(field.size());
        for (std::size_t k = 0; k < slopes.size(); ++k)
            if (field.pattern()[k].row == field.pattern()[k].column)
                sum += weightOfNode(orbit.mesh, node) * slopes[k];
    }
    if (!std::isfinite(sum))
        throw MathError("the slopes of the equations are not finite along the orbit");
    return durationOf(orbit) * sum;
}

/// Multiplies neighbours out for as long as that loses no digit that matters.
std::vector<Matrix> mergedFactors(std::span<const Matrix> factors) {
    std::vector<Matrix> merged;
    double growth = HUGE_VAL;
    for (const Matrix& factor : factors) {
        const double own = std::max(1.0, largestMagnitude(factor.values()));
        growth *= own;
        if (growth < 1e5 && largestMagnitude(merged.back().values()) > 1e-30) {
            merged.back() = factor * merged.back();
        } else {
            merged.push_back(factor);
            growth = own;
        }
    }
    return merged;
}

} // namespace

// A free orbit's 1 lies along the flow. It is taken out of each transition, so that another multiplier can
// pass through 1 unblurred.
std::vector<Complex> logMultipliers(VariedField& field, const Solution& orbit,
                                    const std::function<std::vector<Matrix>()>& transitions) {
    if (field.isDriven())
        return logEigenvaluesOfProduct(mergedFactors(transitions()));
    if (field.size() <= 2)
        return std::vector<Complex>(field.size() - 1, logOfVolumeChange(field, orbit));
    std::vector<Matrix> factors = transitions();
    std::vector<Matrix> bases;
    for (std::size_t k = 0; k < factors.size(); ++k) {
        std::vector<double> flow = field.rates(0, pointAtNode(orbit, k * Collocation::nodeCount));
        std::ranges::transform(flow, orbit.scales, flow.begin(), std::divides());
        bases.push_back(basisAcross(std::move(flow)));
    }
    for (std::size_t k = 0; k < factors.size(); ++k)
        factors[k] = transposed(bases[(k + 1) % bases.size()]) * factors[k] * bases[k];
    return logEigenvaluesOfProduct(mergedFactors(factors));
}

BranchPoint pointOfOrbit(VariedField& field, const Solution& orbit, const std::optional<Measure>& measure) {
    const std::size_t n = field.size();
    const double duration = durationOf(orbit);
    BranchPoint point{.period = duration * field.timeUnit(orbit.value())};
    point.spectrum = Floquet{duration, orbit.exponents}.multipliers();
    std::ranges::replace_if(
        point.spectrum, [](Complex z) { return std::abs(z) < 1e-10; }, 0); // Unresolved.
    if (!field.isDriven())
        point.spectrum.insert(std::ranges::find_if(point.spectrum, [](Complex z) { return std::abs(z) < 1; }),
                              1);

    std::vector<double> values(nodeCountOf(orbit));
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t node = 0; node < values.size(); ++node)
            values[node] = orbit.unknowns[node * n + i];
        // An angle that goes round is taken over one period.
        const auto stateAt = [&](double phase) {
            return pointAtPhase(orbit, orbit.turns[i] == 0 ? phase : std::clamp(phase, 0.0, 1.0))[i];
        };
        const auto tidy = [&](double x) { return std::abs(x) < 1e-13 * orbit.scales[i] ? 0 : x; };
        const auto [low, high] = extremesOverOrbit(orbit.mesh, values, stateAt);
        point.state.push_back(tidy(values[0]));
        point.low.push_back(tidy(low));
        point.high.push_back(tidy(high));
    }
    if (measure) {
        const bool goesRound = largestMagnitude(orbit.turns) > 0;
        const auto seenAt = [&](double phase) {
            phase = goesRound ? std::clamp(phase, 0.0, 1.0) : phase;
            return field.observed(duration * phase, pointAtPhase(orbit, phase));
        };
        double mean = 0;
        double meanSquare = 0;
        for (std::size_t node = 0; node < values.size(); ++node) {
            values[node] = field.observed(duration * phaseOfNode(orbit.mesh, node), pointAtNode(orbit, node));
            mean += weightOfNode(orbit.mesh, node) * values[node];
            meanSquare += weightOfNode(orbit.mesh, node) * values[node] * values[node];
        }
        const auto [low, high] = extremesOverOrbit(orbit.mesh, values, seenAt);
        point.measure = measureOf(measure->kind, low, high, mean, meanSquare);
    }
    return point;
}

} // namespace oscilla
