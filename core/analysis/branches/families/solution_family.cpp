#include "core/analysis/branches/families/solution_family.h"

#include "core/base/interruption.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

Solution Solution::advanced(double length) const {
    Solution guess = *this;
    guess.isPastCorner = false;
    guess.distance += length;
    for (std::size_t i = 0; i < unknowns.size(); ++i)
        guess.unknowns[i] += length * tangent[i];
    return guess;
}

Solution Solution::reversed() const {
    Solution turned = *this;
    for (double& entry : turned.tangent)
        entry = -entry;
    return turned;
}

// Over a range of many decades, steps are by equal ratios.
double SolutionFamily::valueScale(double value) const {
    const double width = std::abs(plan_.to - plan_.from);
    const double least = std::min(std::abs(plan_.from), std::abs(plan_.to));
    return plan_.from * plan_.to > 0 ? std::min(width, 4 * std::max(least, std::abs(value))) : width;
}

double SolutionFamily::product(const Solution& at, std::span<const double> a,
                               std::span<const double> b) const {
    const std::vector<double> weighted = weights(at);
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += weighted[i] * a[i] * b[i];
    return sum;
}

void SolutionFamily::normaliseTangent(Solution& solution) const {
    const double size = length(solution, solution.tangent);
    for (double& entry : solution.tangent)
        entry /= size;
}

std::vector<double> SolutionFamily::normalOf(const Solution& at) const {
    std::vector<double> normal = weights(at);
    for (std::size_t i = 0; i < normal.size(); ++i)
        normal[i] *= at.tangent[i];
    return normal;
}

bool SolutionFamily::converge(Solution& solution, Keeping keeping, int mostSteps) {
    std::vector<double> normal(solution.unknowns.size());
    if (keeping == Keeping::Value)
        normal.back() = std::copysign(1 / valueScale(solution.value()), solution.tangent.back());
    else
        normal = normalOf(solution);
    const bool isPatient = mostSteps > 8;
    double last = HUGE_VAL;
    for (int count = 0; count < mostSteps; ++count) {
        checkInterruption();
        std::optional<NewtonStep> step = newtonStep(solution, normal);
        if (!step)
            return false;
        if (keeping == Keeping::Value)
            step->change.back() = 0;
        const double size = length(solution, step->change);
        // Near a singular point rounding keeps the steps from shrinking further.
        const bool hasConverged = size < 1e-8 || (size < 1e-6 && size > last / 2 && count > 1);
        if (!std::isfinite(size) || (!hasConverged && !isPatient && (size > 1 || (count > 1 && size > last))))
            return false;
        for (std::size_t i = 0; i < normal.size(); ++i)
            solution.unknowns[i] += step->change[i];
        if (hasConverged) {
            solution.tangent = std::move(step->tangent);
            normaliseTangent(solution);
            return std::isfinite(solution.tangent.back());
        }
        last = size;
    }
    return false;
}

std::optional<Solution> SolutionFamily::corrected(Solution guess, Keeping keeping, int mostSteps) {
    obstacle_.clear();
    try {
        for (int round = 0; converge(guess, keeping, mostSteps); ++round)
            if (round == 6 || !fitMesh(guess))
                return complete(guess) ? std::optional(std::move(guess)) : std::nullopt;
    } catch (const MathError& error) {
        obstacle_ = error.what();
    }
    return std::nullopt;
}

std::optional<std::vector<double>> SolutionFamily::tangentAt(Solution point) {
    std::optional<NewtonStep> step = newtonStep(point, normalOf(point));
    if (!step)
        return std::nullopt;
    point.tangent = std::move(step->tangent);
    normaliseTangent(point);
    return point.tangent;
}

bool SolutionFamily::complete(Solution& solution) {
    try {
        describe(solution);
    } catch (const MathError&) {
        return false;
    }
    std::ranges::stable_sort(solution.exponents, std::greater(), [](Complex z) { return z.real(); });
    solution.point.value = solution.value();
    solution.point.isStable = solution.exponents.empty() || solution.exponents.front().real() <= margin();
    return true;
}

std::vector<double> differenceOf(std::span<const double> a, std::span<const double> b) {
    std::vector<double> difference(a.size());
    std::ranges::transform(a, b, difference.begin(), std::minus());
    return difference;
}

double measureOf(Measure::Kind kind, double low, double high, double mean, double meanSquare) {
    switch (kind) {
    case Measure::Kind::Max: return high;
    case Measure::Kind::Min: return low;
    case Measure::Kind::Amplitude: return (high - low) / 2;
    case Measure::Kind::Peak: return std::max(-low, high);
    case Measure::Kind::Rms: return std::sqrt(meanSquare);
    default: return mean;
    }
}

} // namespace oscilla
