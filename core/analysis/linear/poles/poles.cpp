#include "core/analysis/linear/poles/poles.h"

#include "core/analysis/linear/poles/repeated_poles.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/balancing.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <array>
#include <limits>

namespace oscilla {
namespace {

/// Takes null vectors out until the matrix is regular. Rounding moves a k-fold zero eigenvalue by ε^(1/k),
/// but moves the rank decisions made here only by ε.
Matrix withoutZeroEigenvalues(Matrix a, double rounding) {
    while (a.rows() > 0) {
        const RangeBasis range = rangeBasis(a);
        const std::size_t rank = range.rank(rounding);
        if (rank == a.rows())
            break;
        const Matrix basis = selectedColumns(range.q, indexRange(0, rank));
        a = transposed(basis) * a * basis;
    }
    return a;
}

std::vector<Complex> polesOfBalancedBlock(const Matrix& block) {
    const double size = lengthOf(block.values());
    const double rounding = 16 * std::numeric_limits<double>::epsilon() * size;
    std::vector<Complex> poles = eigenvalues(block);
    Matrix regular = block;
    if (std::ranges::any_of(poles, [&](Complex pole) { return std::abs(pole) < 1e-3 * size; }))
        regular = withoutZeroEigenvalues(block, rounding);
    if (regular.rows() < block.rows())
        poles = eigenvalues(regular);
    rejoinSplitEigenvalues(regular, rounding, poles);
    poles.resize(block.rows());
    for (Complex& pole : poles) {
        if (std::abs(pole.real()) <= rounding)
            pole.real(0);
        if (std::abs(pole.imag()) <= 1e-7 * std::abs(pole.real()))
            pole.imag(0);
    }
    return poles;
}

} // namespace

std::vector<Complex> polesOf(const Matrix& a) {
    std::vector<Complex> poles;
    for (const auto& indices : irreducibleBlocks(a)) {
        const Matrix block = submatrix(a, indices, indices);
        std::ranges::copy(polesOfBalancedBlock(rescaled(block, balancingScales(block))),
                          std::back_inserter(poles));
    }
    sortByRealPart(poles);
    return poles;
}

Stability stabilityOf(std::span<const Complex> poles) {
    double largest = -1;
    for (const Complex pole : poles)
        largest = std::max(largest, pole.real());
    return largest < 0 ? Stability::Stable : largest == 0 ? Stability::Marginal : Stability::Unstable;
}

std::string_view nameOf(Stability stability) {
    return std::array{"stable", "marginal", "unstable", "undecided"}[static_cast<std::size_t>(stability)];
}

std::string equilibriumKind(std::span<const Complex> poles) {
    const Stability stability = stabilityOf(poles);
    const auto turns = [](Complex pole) { return pole.imag() != 0; };
    if (stability == Stability::Marginal) {
        const auto circles = [&](Complex pole) { return pole.real() == 0 && turns(pole); };
        return std::ranges::all_of(poles, circles) ? "marginal centre" : "marginal";
    }
    const Complex leading = std::ranges::max(poles, {}, [](Complex pole) { return pole.real(); });
    if (leading.real() > 0 && !turns(leading) &&
        std::ranges::any_of(poles, [](Complex p) { return p.real() < 0; }))
        return "unstable saddle";
    return std::string(nameOf(stability)) + (turns(leading) ? " focus" : " node");
}

std::string poleText(Complex pole, int digits) {
    if (pole.imag() == 0)
        return roundedText(pole.real(), digits);
    const std::string imaginary = roundedText(std::abs(pole.imag()), digits);
    return (pole.real() == 0 ? "±" : roundedText(pole.real(), digits) + " ± ") +
           (imaginary == "1" ? "" : imaginary) + "i";
}

std::string polesText(std::span<const Complex> poles, int digits) {
    constexpr std::size_t maxNamed = 12;
    std::vector<std::string> texts;
    for (const Complex pole : poles)
        if (pole.imag() >= 0)
            texts.push_back(poleText(pole, digits));
    if (texts.size() <= maxNamed)
        return joined(texts);
    return joined(std::span(texts).first(maxNamed)) + " and " + std::to_string(texts.size() - maxNamed) +
           " more";
}

std::vector<std::size_t> nearestMatches(std::span<const Complex> values,
                                        std::span<const Complex> candidates) {
    std::vector<std::size_t> open = indexRange(0, candidates.size());
    std::vector<std::size_t> matches;
    for (const Complex value : values) {
        const auto nearest = std::ranges::min_element(
            open, {}, [&](std::size_t k) { return std::norm(candidates[k] - value); });
        matches.push_back(*nearest);
        open.erase(nearest);
    }
    return matches;
}

} // namespace oscilla
