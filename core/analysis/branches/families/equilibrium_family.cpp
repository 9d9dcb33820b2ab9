#include "core/analysis/branches/families/equilibrium_family.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oscilla {
namespace {

/// The rates at many points about `near`, one a column.
Matrix ratesAround(VariedField& field, const BranchPlan& plan, std::span<const double> near,
                   std::span<const double> scales) {
    const std::size_t n = field.size();
    Matrix rates(n, 2 * n + 4);
    for (std::size_t k = 0; k < rates.columns(); ++k) {
        std::vector<double> point = unevenlyMoved(std::vector<double>(n + 1), static_cast<int>(7 * k));
        for (std::size_t i = 0; i < n; ++i)
            point[i] = near[i] + 5 * point[i] * scales[i];
        point[n] = std::lerp(plan.from, plan.to, point[n]);
        const std::vector<double> column = field.rates(0, point);
        for (std::size_t i = 0; i < n; ++i)
            rates(i, k) = column[i];
    }
    return rates;
}

} // namespace

EquilibriumFamily::EquilibriumFamily(VariedField& field, const BranchPlan& plan, std::span<const double> near,
                                     std::span<const double> scales, std::span<const double> totalsOf)
    : SolutionFamily(field, plan), usualRowSizes_(field.size()) {
    const std::size_t n = field.size();
    const auto keep = [&](std::vector<double> factors, std::span<const double> states) {
        const double total = std::inner_product(factors.begin(), factors.end(), states.begin(), 0.0);
        kept_.push_back({std::move(factors), total});
    };
    for (std::size_t i = 0; i < n; ++i)
        if (std::ranges::count(field.pattern(), i, &Partial::column) == 0)
            keep(columnOf(Matrix::identity(n), i), near);

    Matrix rates = ratesAround(field, plan, near, scales);
    if (!std::isfinite(largestMagnitude(rates.values())))
        return;
    std::vector<double> shrink(n, 1.0);
    for (std::size_t i = 0; i < n; ++i)
        if (usualRowSizes_[i] = largestMagnitude(rates.row(i)); usualRowSizes_[i] > 0)
            shrink[i] = 1 / usualRowSizes_[i];
    // A sum is conserved if its factors are square to the rates everywhere.
    const RangeBasis basis = rangeBasis(Matrix::diagonal(shrink) * rates);
    for (std::size_t k = basis.rank(1e-13); k < n; ++k)
        keep(Matrix::diagonal(shrink) * columnOf(basis.q, k), totalsOf);
}

Solution EquilibriumFamily::guessAt(std::vector<double> states, double value, std::vector<double> scales) {
    Solution guess{states, std::vector<double>(states.size()), states, std::move(scales)};
    guess.unknowns.push_back(value);
    guess.tangent.push_back(1);
    return guess;
}

std::vector<double> EquilibriumFamily::weights(const Solution& at) const {
    std::vector<double> weights;
    for (const double scale : at.scales)
        weights.push_back(1 / (8 * scale * scale * static_cast<double>(at.scales.size())));
    weights.push_back(std::pow(valueScale(at.value()), -2));
    return weights;
}

EquilibriumFamily::LinearSystem
EquilibriumFamily::linearSystem(const Solution& at, std::span<const double> normal, double leastRow) {
    const std::size_t n = field().size();
    const std::size_t last = n + kept_.size();
    LinearSystem system{Matrix(last + 1, n + 1), std::vector<double>(last + 1), at.scales};
    auto& [slopes, right, units] = system;
    units.push_back(valueScale(at.value()));

    const std::span<const double> values = field().linearise(0, at.unknowns);
    std::ranges::transform(values.first(n), right.begin(), std::negate());
    for (std::size_t k = 0; k < field().pattern().size(); ++k) {
        const Partial& entry = field().pattern()[k];
        slopes(entry.row, entry.column) = values[n + k] * units[entry.column];
    }
    for (std::size_t k = 0; k < kept_.size(); ++k) {
        right[n + k] = kept_[k].total;
        for (std::size_t j = 0; j < n; ++j) {
            slopes(n + k, j) = kept_[k].factors[j] * units[j];
            right[n + k] -= kept_[k].factors[j] * at.unknowns[j];
        }
    }
    for (std::size_t i = 0; i < last; ++i) {
        // A row that vanishes, as at a branch point, must not be blown up from its rounding.
        const double size =
            std::max(largestMagnitude(slopes.row(i)), i < n ? leastRow * usualRowSizes_[i] : 0);
        for (std::size_t j = 0; j <= n && size > 0; ++j)
            slopes(i, j) /= size;
        right[i] /= size > 0 ? size : 1;
    }
    for (std::size_t j = 0; j <= n; ++j)
        slopes(last, j) = normal[j] * units[j];
    return system;
}

std::optional<SolutionFamily::NewtonStep> EquilibriumFamily::newtonStep(const Solution& at,
                                                                        std::span<const double> normal) {
    const LinearSystem system = linearSystem(at, normal, 1e-5);
    if (!std::isfinite(largestMagnitude(system.slopes.values()) + largestMagnitude(system.right)))
        return std::nullopt;
    bool isSolved = true;
    const auto solve = [&](std::span<const double> right) {
        std::vector<double> x = minimumNormSolution(system.slopes, right);
        const double miss = largestMagnitude(differenceOf(system.slopes * x, right));
        isSolved = isSolved && miss <= 1e-9 + 0.1 * largestMagnitude(right);
        std::ranges::transform(x, system.units, x.begin(), std::multiplies());
        return x;
    };
    std::vector<double> alongNormal(system.right.size());
    alongNormal.back() = 1;
    NewtonStep step{solve(system.right), solve(alongNormal)};
    return isSolved ? std::optional(std::move(step)) : std::nullopt;
}

std::vector<double> EquilibriumFamily::sideDirection(const Solution& at) {
    const LinearSystem system = linearSystem(at, normalOf(at), 1e-2);
    return Matrix::diagonal(system.units) * columnOf(rangeBasis(transposed(system.slopes)).q, field().size());
}

void EquilibriumFamily::describe(Solution& solution) {
    // What is left of a state at 0 is rounding, which would split repeated poles by its root.
    for (std::size_t i = 0; i < solution.scales.size(); ++i)
        if (std::abs(solution.unknowns[i]) < 1e-14 * solution.scales[i])
            solution.unknowns[i] = 0;
    solution.exponents = polesOf(field().stateMatrix(0, solution.unknowns));
    const std::vector<double> state(solution.unknowns.begin(), solution.unknowns.end() - 1);
    solution.point = {.state = state, .low = state, .high = state};
    solution.point.spectrum.assign(solution.exponents.rbegin(), solution.exponents.rend());
    if (plan().measure) {
        const double seen = field().observed(0, solution.unknowns);
        solution.point.measure = measureOf(plan().measure->kind, seen, seen, seen, seen * seen);
    }
}

} // namespace oscilla
