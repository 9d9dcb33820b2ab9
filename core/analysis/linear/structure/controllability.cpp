#include "core/analysis/linear/structure/controllability.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/analysis/linear/poles/rounding.h"
#include "core/linalg/balancing.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <numeric>

namespace oscilla {
namespace {

using Direction = std::vector<double>;

Matrix jitteredMatrix(Matrix a) {
    std::ranges::copy(jittered(a.values()), a.values().begin());
    return a;
}

/// An orthonormal basis of the span of B, AB, A²B, …, grown one direction at a time (block Arnoldi).
struct Staircase {
    Matrix a;
    Matrix b;
    std::vector<Direction> basis;

    /// The columns of B come first, then A times each direction of the basis.
    Direction candidate(std::size_t index) const {
        return index < b.columns() ? columnOf(b, index)
                                   : a * std::span<const double>(basis[index - b.columns()]);
    }

    Direction newPartOf(Direction direction) const {
        for (int pass = 0; pass < 3; ++pass) {
            for (const Direction& known : basis) {
                const double share = std::inner_product(known.begin(), known.end(), direction.begin(), 0.0);
                for (std::size_t i = 0; share != 0 && i < known.size(); ++i)
                    direction[i] -= share * known[i];
            }
        }
        return direction;
    }

    void add(Direction direction) {
        const double length = lengthOf(direction);
        for (double& entry : direction)
            entry /= length;
        basis.push_back(std::move(direction));
    }
};

// No threshold on size alone can tell a weak coupling from rounding. So a twin climbs the same staircase with
// the last bits of A and B changed, and a small new direction counts only if both find the same one.
std::vector<Direction> reachableDirections(const Matrix& a, const Matrix& b) {
    Staircase plain{a, b, {}};
    Staircase twin{jitteredMatrix(a), jitteredMatrix(b), {}};
    const double sizeOfA = largestMagnitude(a.values());
    for (std::size_t k = 0; k < b.columns() + plain.basis.size() && plain.basis.size() < a.rows(); ++k) {
        const Direction candidate = plain.candidate(k);
        const Direction found = plain.newPartOf(candidate);
        const Direction again = twin.newPartOf(twin.candidate(k));
        const double length = lengthOf(found);
        const double difference = lengthOf((columnMatrix(found) - columnMatrix(again)).values());
        const bool large = length > 1e-4 * (k < b.columns() ? lengthOf(candidate) : sizeOfA);
        if (std::isnormal(length) && std::isnormal(lengthOf(again)) &&
            (large || difference < 1e-3 * length)) {
            plain.add(found);
            twin.add(again);
        }
    }
    return plain.basis;
}

std::string describeCoverage(const std::string& subject, const Coverage& coverage, const std::string& whole,
                             const std::string& enough, bool isFrozen) {
    const std::string total = std::to_string(coverage.dimension + coverage.lostPoles.size());
    if (isFrozen)
        return subject + " " + std::to_string(coverage.dimension) + " of the " + total +
               " states with time frozen at t = 0, which does not decide whether the system is " + whole +
               ".";
    if (coverage.lostPoles.empty())
        return subject + (total == "1" ? " the one state" : " all " + total + " states") +
               ": the linearisation is " + whole + ".";
    const bool several =
        std::ranges::count_if(coverage.lostPoles, [](Complex p) { return p.imag() >= 0; }) > 1;
    return subject + " " + std::to_string(coverage.dimension) + " of the " + total +
           " states of the linearisation. " + (several ? "The modes at " : "The mode at ") +
           polesText(coverage.lostPoles) + (several ? " are" : " is") +
           (stabilityOf(coverage.lostPoles) == Stability::Stable
                ? " lost, but stable: it is still " + enough + "."
                : " lost, so it is not " + enough + ".");
}

} // namespace

Coverage controllabilityOf(const Matrix& a, const Matrix& b, std::span<const Complex> poles) {
    const std::size_t n = a.rows();
    const std::vector<double> scales = balancingScales(a);
    const Matrix balanced = rescaled(a, scales);
    Matrix inputs = b;
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t j = 0; j < b.columns(); ++j)
            inputs(i, j) /= scales[i];

    const std::vector<Direction> basis = reachableDirections(balanced, inputs);
    Coverage coverage{basis.size(), {}};
    if (basis.size() == n)
        return coverage;
    Matrix reached(n, basis.size());
    for (std::size_t j = 0; j < basis.size(); ++j)
        placeBlock(reached, 0, j, columnMatrix(basis[j]));
    const Matrix rest = selectedColumns(rangeBasis(reached).q, indexRange(basis.size(), n));
    for (const std::size_t match : nearestMatches(eigenvalues(transposed(rest) * balanced * rest), poles))
        coverage.lostPoles.push_back(poles[match]);
    sortByRealPart(coverage.lostPoles);
    return coverage;
}

Coverage observabilityOf(const Matrix& a, const Matrix& c, std::span<const Complex> poles) {
    return controllabilityOf(transposed(a), transposed(c), poles);
}

std::string describeControllability(const Coverage& coverage, bool isFrozen) {
    return describeCoverage("The inputs reach", coverage, "controllable", "stabilisable", isFrozen);
}

std::string describeObservability(const Coverage& coverage, bool isFrozen) {
    return describeCoverage("The outputs see", coverage, "observable", "detectable", isFrozen);
}

Matrix controllabilityMatrix(const Matrix& a, const Matrix& b) {
    Matrix result(a.rows(), a.rows() * b.columns());
    Matrix block = b;
    for (std::size_t power = 0; power < a.rows(); ++power, block = a * block)
        placeBlock(result, 0, power * b.columns(), block);
    return result;
}

Matrix observabilityMatrix(const Matrix& a, const Matrix& c) {
    return transposed(controllabilityMatrix(transposed(a), transposed(c)));
}

std::size_t independentColumns(const Matrix& b) {
    return reachableDirections(Matrix(b.rows(), b.rows()), b).size();
}

} // namespace oscilla
