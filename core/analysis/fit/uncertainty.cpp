#include "core/analysis/fit/uncertainty.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Differences leave about 1e-7 of a column's length in a combination of columns that is truly zero.
constexpr double flatSingularValue = 1e-5;
/// An unknown takes part in a flat direction when its unit column has more than this share in it.
constexpr double partInFlatDirection = 1e-4;

/// Whether going along the direction multiplies all these unknowns by one factor.
bool scalesAllAlike(const Coordinates& direction, std::span<const std::size_t> involved,
                    std::span<const Unknown> unknowns, const Coordinates& z) {
    const auto growth = [&](std::size_t i) {
        return direction[i] * unknowns[i].slopeAt(z[i]) / unknowns[i].valueAt(z[i]);
    };
    return std::ranges::all_of(
        involved, [&](std::size_t i) { return std::abs(growth(i) / growth(involved[0]) - 1) < 0.01; });
}

std::string dependenceWarning(const std::vector<Coordinates>& directions,
                              std::span<const std::size_t> involved, std::span<const Unknown> unknowns,
                              const Coordinates& z) {
    const auto names = listOf(involved, [&](std::size_t i) { return unknowns[i].name; });
    const bool ratios = directions.size() == 1 && scalesAllAlike(directions.front(), involved, unknowns, z);
    return listInWords(names) + " can't be told apart by this data: only " +
           (ratios ? names.size() == 2 ? "their ratio" : "their ratios" : "combinations of them") +
           " can be found. Fix " + (directions.size() == 1 ? "one" : std::to_string(directions.size())) +
           " of them at a known value.";
}

void warnOfCorrelation(const Matrix& covariance, std::span<const std::size_t> effective,
                       std::span<const Unknown> unknowns, Uncertainty& result) {
    double strongest = 0.999;
    std::string warning;
    for (std::size_t a = 0; a < effective.size(); ++a)
        for (std::size_t b = a + 1; b < effective.size(); ++b) {
            const double correlation = covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
            if (std::abs(correlation) > strongest &&
                std::isfinite(result.variances[effective[a]] + result.variances[effective[b]])) {
                strongest = std::abs(correlation);
                warning = unknowns[effective[a]].name + " and " + unknowns[effective[b]].name +
                          " can hardly be told apart: their errors have a correlation of " +
                          roundedText(correlation, 6) + '.';
            }
        }
    if (!warning.empty())
        result.warnings.push_back(warning);
}

} // namespace

Uncertainty uncertaintyOf(const Matrix& jacobian, double negligible, std::span<const Unknown> unknowns,
                          const Coordinates& z) {
    Uncertainty result{std::vector<double>(z.size(), INFINITY)};
    std::vector<std::size_t> effective;
    std::vector<double> lengths;
    std::vector<std::string> idle;
    for (std::size_t i = 0; i < z.size(); ++i) {
        if (const double length = lengthOf(columnOf(jacobian, i)); length > negligible) {
            effective.push_back(i);
            lengths.push_back(length);
        } else {
            idle.push_back(unknowns[i].name);
        }
    }
    if (!idle.empty())
        result.warnings.push_back(listInWords(idle) + (idle.size() == 1 ? " has" : " have") +
                                  " no effect on what is matched, and so can't be found from this data.");
    if (effective.empty())
        return result;

    // With columns of unit length, J = U S Vᵀ and (JᵀJ)⁻¹ = V S⁻² Vᵀ over the directions that are not flat.
    const std::size_t count = effective.size();
    Matrix unit = selectedColumns(jacobian, effective);
    for (std::size_t row = 0; row < unit.rows(); ++row)
        for (std::size_t a = 0; a < count; ++a)
            unit(row, a) /= lengths[a];
    const SingularValueDecomposition svd = singularValueDecomposition(unit);
    Matrix covariance(count, count);
    std::vector<double> flatShare(count);
    for (std::size_t k = 0; k < count; ++k) {
        const bool flat = svd.values[k] < flatSingularValue;
        if (flat)
            result.flatDirections.emplace_back(z.size());
        for (std::size_t a = 0; a < count; ++a) {
            if (flat && std::abs(svd.v(a, k)) > partInFlatDirection) {
                flatShare[a] += std::abs(svd.v(a, k));
                result.flatDirections.back()[effective[a]] = svd.v(a, k) / lengths[a];
            }
            for (std::size_t b = 0; b < count && !flat; ++b)
                covariance(a, b) += svd.v(a, k) * svd.v(b, k) / (svd.values[k] * svd.values[k]);
        }
    }
    std::vector<std::size_t> involved;
    for (std::size_t a = 0; a < count; ++a) {
        if (flatShare[a] > 0)
            involved.push_back(effective[a]);
        else
            result.variances[effective[a]] = covariance(a, a) / (lengths[a] * lengths[a]);
    }
    if (!involved.empty())
        result.warnings.push_back(dependenceWarning(result.flatDirections, involved, unknowns, z));
    warnOfCorrelation(covariance, effective, unknowns, result);
    return result;
}

} // namespace oscilla
