#include "core/analysis/linear/equilibrium/newton_search.h"

#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <cmath>

namespace oscilla {
namespace {

std::vector<double> weightedRates(Lineariser& lineariser, const OperatingPoint& point,
                                  std::span<const double> weights, OpenContacts open) {
    std::vector<double> rates = lineariser.rates(point, 0, open);
    for (std::size_t i = 0; i < rates.size(); ++i)
        rates[i] *= weights[i];
    return rates;
}

/// Moves the point so that its rates shrink. Returns the length of the step, or 0 if none helps.
double takeNewtonStep(Lineariser& lineariser, OperatingPoint& point, const FreeCoordinates& free,
                      int trials) {
    // Where inputs are sought, it is they that must hold a body in the air.
    const OpenContacts open = free.inputs.empty() ? OpenContacts::Drawing : OpenContacts::Idle;
    Matrix slopes(point.states.size(), free.count());
    placeBlock(slopes, 0, 0, selectedColumns(lineariser.stateMatrix(point, open), free.states));
    if (!free.inputs.empty())
        placeBlock(slopes, 0, free.states.size(),
                   selectedColumns(lineariser.inputMatrix(point), free.inputs));
    if (!std::isfinite(largestMagnitude(slopes.values())))
        return 0;
    // Rows of one size, so that a slow equation counts as much as a fast one.
    std::vector<double> weights(slopes.rows(), 1.0);
    for (std::size_t i = 0; i < slopes.rows(); ++i) {
        if (const double size = largestMagnitude(slopes.row(i)); std::isnormal(size))
            weights[i] = std::exp2(-std::ilogb(size));
        for (std::size_t j = 0; j < slopes.columns(); ++j)
            slopes(i, j) *= weights[i];
    }
    const std::vector<double> rates = weightedRates(lineariser, point, weights, open);
    const double residual = lengthOf(rates);
    if (residual == 0 || !std::isfinite(residual))
        return 0;

    const std::vector<double> step = minimumNormSolution(slopes, rates);
    double fraction = 1;
    for (int halving = 0; halving < trials; ++halving, fraction /= 2) {
        OperatingPoint trial = point;
        for (std::size_t k = 0; k < step.size(); ++k)
            free.of(trial, k) -= fraction * step[k];
        if (lengthOf(weightedRates(lineariser, trial, weights, open)) < (1 - 1e-4 * fraction) * residual) {
            point = std::move(trial);
            return fraction * lengthOf(step);
        }
    }
    return 0;
}

} // namespace

std::optional<OperatingPoint> searchForRest(Lineariser& lineariser, OperatingPoint point,
                                            const FreeCoordinates& free, const NewtonEffort& effort) {
    const auto largestFree = [&] {
        double largest = 0;
        for (std::size_t k = 0; k < free.count(); ++k)
            largest = std::max(largest, std::abs(free.of(point, k)));
        return largest;
    };
    double size = 0;
    for (int count = 0; count < effort.steps; ++count) {
        size = std::max(size, largestFree());
        const double step = takeNewtonStep(lineariser, point, free, effort.trialsPerStep);
        if (step > 1e-13 * size)
            continue;
        // What is left of a coordinate that tends to zero is rounding: 1e-17 should read 0.
        OperatingPoint tidy = point;
        for (std::size_t k = 0; k < free.count(); ++k)
            if (std::abs(free.of(tidy, k)) <= 1e-12 * size)
                free.of(tidy, k) = 0;
        if (lineariser.restsAt(tidy))
            return tidy;
        if (step <= 1e-15 * largestFree())
            break;
    }
    if (lineariser.restsAt(point))
        return point;
    return std::nullopt;
}

} // namespace oscilla
