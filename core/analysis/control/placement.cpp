// The closed loop's Schur vectors are chosen one pole, or one pair, at a time. With several inputs there is a
// choice, which goes to the vectors that need the least gain and couple least to those before.
#include "core/analysis/control/placement.h"

#include "core/base/errors.h"
#include "core/linalg/balancing.h"
#include "core/linalg/inverse.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

[[noreturn]] void refusePlacement() {
    throw MathError("the poles can't be placed to within rounding: a mode is almost out of reach, or they "
                    "lie too far from the model's own");
}

double spannedArea(const Matrix& vectors) {
    const Matrix gram = transposed(vectors) * vectors;
    return gram.rows() == 1 ? gram(0, 0) : gram(0, 0) * gram(1, 1) - gram(0, 1) * gram(1, 0);
}

struct SchurStep {
    Matrix vectors; ///< One for a real pole, and the real and imaginary part for a pair.
    Matrix gains;   ///< K times those.
};

/// Solves (A - λ) x = B w + X v for an x among the `free` directions, where X are the `taken` ones.
SchurStep schurStep(const Matrix& a, const Matrix& b, const Matrix& free, const Matrix& taken, Complex pole) {
    const std::size_t n = a.rows();
    const std::size_t width = n + b.columns();
    const std::size_t parts = pole.imag() == 0 ? 1 : 2;
    Matrix system(parts * n, parts * width);
    for (std::size_t part = 0; part < parts; ++part) {
        placeBlock(system, part * n, part * width, a * free - pole.real() * free);
        placeBlock(system, part * n, part * width + free.columns(), taken);
        placeBlock(system, part * n, part * width + n, -1.0 * b);
        if (parts == 2)
            placeBlock(system, part * n, (1 - part) * width, (part == 0 ? 1 : -1) * pole.imag() * free);
    }
    const Matrix solutions =
        selectedColumns(rangeBasis(transposed(system)).q, indexRange(parts * n, parts * width));
    std::vector<std::size_t> freeRows = indexRange(0, free.columns());
    if (parts == 2)
        std::ranges::copy(indexRange(width, width + free.columns()), std::back_inserter(freeRows));
    const Matrix ranked = solutions * singularValueDecomposition(selectedRows(solutions, freeRows)).v;

    // The best vector of a pair may be real, and so span no plane. Then a mixture of two does.
    const std::size_t tried = std::min<std::size_t>(ranked.columns(), 6);
    Matrix best;
    double largest = 0;
    for (std::size_t i = 0; i < tried; ++i) {
        for (std::size_t j = i; j < tried; ++j) {
            const double share = i == j ? 0.5 : std::sqrt(0.5);
            Matrix candidate(width, parts);
            for (std::size_t row = 0; row < parts * width; ++row)
                candidate(row % width, row / width) = share * (ranked(row, i) + ranked(row, j));
            const double area = spannedArea(selectedRows(candidate, indexRange(0, free.columns())));
            if (area > largest * (1 + 1e-9)) {
                largest = area;
                best = candidate;
            }
        }
    }
    if (largest == 0)
        refusePlacement();
    return {free * selectedRows(best, indexRange(0, free.columns())),
            selectedRows(best, indexRange(n, width))};
}

/// Compares the characteristic polynomials, since rounding alone splits a repeated pole widely.
bool hasPoles(const Matrix& closed, std::span<const Complex> wanted) {
    const std::vector<Complex> found = eigenvalues(closed);
    return std::ranges::all_of(wanted, [&](Complex pole) {
        const Complex probe = std::polar(std::max(std::abs(pole), 0.01), 0.6);
        Complex ratio = 1;
        for (std::size_t i = 0; i < found.size(); ++i)
            ratio *= (probe - found[i]) / (probe - wanted[i]);
        return std::abs(ratio - 1.0) < 1e-5;
    });
}

Matrix placeTogether(const Matrix& givenA, const Matrix& givenB, std::span<const Complex> givenPoles) {
    const std::size_t n = givenA.rows();
    // In these units of time, states and inputs, all three kinds of unknown have like sizes.
    double rate = 0;
    for (const Complex pole : givenPoles)
        rate = std::max(rate, std::abs(pole));
    rate = rate > 0 ? std::exp2(std::round(std::log2(rate))) : 1;
    std::vector<Complex> poles(givenPoles.begin(), givenPoles.end());
    for (Complex& pole : poles)
        pole /= rate;
    sortByRealPart(poles);
    const std::vector<double> scales = balancingScales(givenA);
    const Matrix a = (1 / rate) * rescaled(givenA, scales);
    Matrix b = givenB;
    std::vector<double> inputSizes;
    for (std::size_t j = 0; j < b.columns(); ++j) {
        for (std::size_t i = 0; i < n; ++i)
            b(i, j) /= scales[i] * rate;
        const double size = lengthOf(columnOf(b, j));
        inputSizes.push_back(size > 0 ? size : 1);
        for (std::size_t i = 0; i < n; ++i)
            b(i, j) /= inputSizes[j];
    }
    if (!std::isfinite(largestMagnitude(a.values()) + largestMagnitude(b.values())))
        refusePlacement();

    Matrix gain(b.columns(), n);
    Matrix vectors(n, n);
    std::size_t count = 0;
    for (const Complex pole : poles) {
        if (pole.imag() < 0)
            continue;
        const Matrix basis =
            count == 0 ? Matrix::identity(n) : rangeBasis(selectedColumns(vectors, indexRange(0, count))).q;
        const SchurStep step = schurStep(a, b, selectedColumns(basis, indexRange(count, n)),
                                         selectedColumns(basis, indexRange(0, count)), pole);
        const auto inverse = inverseOf(transposed(step.vectors) * step.vectors);
        if (!inverse)
            refusePlacement();
        gain = gain + step.gains * *inverse * transposed(step.vectors);
        placeBlock(vectors, 0, count, (1 / lengthOf(step.vectors.values())) * step.vectors);
        count += step.vectors.columns();
    }
    if (!std::isfinite(largestMagnitude(gain.values())) || !hasPoles(a - b * gain, poles))
        refusePlacement();
    for (std::size_t j = 0; j < gain.rows(); ++j)
        for (std::size_t i = 0; i < n; ++i)
            gain(j, i) /= inputSizes[j] * scales[i];
    return gain;
}

struct PlantPart {
    std::vector<std::size_t> states, inputs;
    std::vector<Complex> poles;

    std::size_t room() const { return states.size() - poles.size(); }
};

/// The groups of states and inputs that nothing joins, such as a hovering craft's height and its heading.
std::vector<PlantPart> separateParts(const Matrix& a, const Matrix& b) {
    const std::size_t n = a.rows();
    Matrix links(n + b.columns(), n + b.columns());
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t j = 0; j < links.columns(); ++j)
            if ((j < n ? a(i, j) : b(i, j - n)) != 0)
                links(i, j) = links(j, i) = 1;
    std::vector<PlantPart> parts;
    for (const std::vector<std::size_t>& block : irreducibleBlocks(links)) {
        PlantPart& part = parts.emplace_back();
        for (const std::size_t index : block)
            (index < n ? part.states : part.inputs).push_back(index < n ? index : index - n);
    }
    std::erase_if(parts, [](const PlantPart& part) { return part.states.empty(); });
    return parts;
}

} // namespace

Matrix placePoles(const Matrix& a, const Matrix& b, std::span<const Complex> givenPoles) {
    // Separate parts stay so if the poles can be dealt out to them: pairs first, and each to the most room.
    std::vector<PlantPart> parts = separateParts(a, b);
    std::vector<Complex> poles(givenPoles.begin(), givenPoles.end());
    sortByRealPart(poles);
    std::ranges::stable_partition(poles, [](Complex pole) { return pole.imag() != 0; });
    for (const Complex pole : poles) {
        if (pole.imag() < 0)
            continue;
        PlantPart& part = *std::ranges::max_element(parts, {}, &PlantPart::room);
        if (pole.imag() > 0 && part.room() < 2)
            return placeTogether(a, b, poles);
        part.poles.push_back(pole);
        if (pole.imag() > 0)
            part.poles.push_back(std::conj(pole));
    }
    Matrix gain(b.columns(), a.rows());
    for (const auto& [states, inputs, own] : parts) {
        const Matrix part = placeTogether(submatrix(a, states, states), submatrix(b, states, inputs), own);
        for (std::size_t j = 0; j < inputs.size(); ++j)
            for (std::size_t i = 0; i < states.size(); ++i)
                gain(inputs[j], states[i]) = part(j, i);
    }
    return gain;
}

} // namespace oscilla
