#include "core/analysis/linear/poles/modes.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/base/number_text.h"
#include "core/linalg/balancing.h"
#include "core/linalg/inverse.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

/// Combines the columns so that each has an entry of its own, where the others are 0: shapes that read well.
void separateColumns(Matrix& basis) {
    for (std::size_t j = 0; j < basis.columns(); ++j) {
        const std::vector<double> column = columnOf(basis, j);
        const double large = 0.5 * largestMagnitude(column);
        const auto pivot =
            std::ranges::find_if(column, [&](double entry) { return std::abs(entry) >= large; });
        for (std::size_t other = 0; other < basis.columns(); ++other) {
            const double factor = basis(pivot - column.begin(), other) / *pivot;
            for (std::size_t i = 0; other != j && i < column.size(); ++i)
                basis(i, other) -= factor * column[i];
        }
    }
}

/// The null space of (A - pole)^count, found one power at a time.
Matrix generalisedEigenspace(const Matrix& a, double pole, std::size_t count) {
    const std::size_t n = a.rows();
    const std::vector<double> scales = balancingScales(a);
    const Matrix shifted = transposed(rescaled(a, scales)) - pole * Matrix::identity(n);
    RangeBasis range = rangeBasis(shifted);
    const double rounding = 1e-12 * largestMagnitude(range.pivots);
    for (std::size_t power = 1; power < count && range.rank(rounding) > n - count; ++power)
        range = rangeBasis(shifted * selectedColumns(range.q, indexRange(0, range.rank(rounding))));
    Matrix basis = Matrix::diagonal(scales) * selectedColumns(range.q, indexRange(n - count, n));
    separateColumns(basis);
    return basis;
}

void normaliseShape(Mode& mode, std::span<const std::size_t> shapeStates) {
    std::vector<double> sizes;
    for (const Complex entry : mode.shape)
        sizes.push_back(std::abs(entry));
    const auto firstLargest = [&](std::span<const std::size_t> states) {
        return *std::ranges::max_element(
            states, [&](std::size_t i, std::size_t j) { return sizes[i] < (1 - 1e-9) * sizes[j]; });
    };
    mode.leadingState = firstLargest(shapeStates);
    if (sizes[mode.leadingState] < 1e-12 * largestMagnitude(sizes))
        mode.leadingState = firstLargest(indexRange(0, sizes.size()));
    const Complex leading = mode.shape[mode.leadingState];
    const auto tidy = [](double part) { return std::abs(part) < 1e-14 ? 0 : part; };
    for (Complex& entry : mode.shape)
        entry = {tidy((entry / leading).real()), tidy((entry / leading).imag())};
}

/// Its columns are what the real and the imaginary part of each η multiply.
Matrix realModalMatrix(std::span<const Mode> modes, std::size_t stateCount) {
    Matrix matrix(stateCount, stateCount);
    std::size_t column = 0;
    for (const Mode& mode : modes) {
        for (std::size_t i = 0; i < stateCount; ++i) {
            matrix(i, column) = mode.shape[i].real();
            if (mode.oscillates())
                matrix(i, column + 1) = -mode.shape[i].imag();
        }
        column += mode.oscillates() ? 2 : 1;
    }
    return matrix;
}

} // namespace

std::vector<std::size_t> shapeStates(const Model& model) {
    return model.configuration.empty() ? indexRange(0, model.states.size()) : model.configuration;
}

std::vector<std::pair<std::size_t, std::string>> shapeTexts(const Mode& mode,
                                                            std::span<const std::size_t> states) {
    constexpr std::size_t maxNamed = 4;
    std::vector<std::size_t> moving(states.begin(), states.end());
    if (std::ranges::count(moving, mode.leadingState) == 0)
        moving.push_back(mode.leadingState);
    std::erase_if(moving, [&](std::size_t i) { return std::abs(mode.shape[i]) < 1e-9; });
    std::ranges::stable_sort(moving, std::greater(), [&](std::size_t i) { return std::abs(mode.shape[i]); });
    moving.resize(std::min(moving.size(), maxNamed));
    std::ranges::sort(moving);

    std::vector<std::pair<std::size_t, std::string>> texts;
    for (const std::size_t i : moving) {
        const Complex entry = mode.shape[i];
        const double degrees = std::round(std::arg(entry) * 180 / std::numbers::pi);
        texts.emplace_back(i, std::fmod(degrees, 180) == 0
                                  ? roundedText(entry.real(), 3)
                                  : roundedText(std::abs(entry), 3) + "∠" + roundedText(degrees) + "°");
    }
    return texts;
}

ModalBasis::ModalBasis(const Matrix& a, std::span<const Complex> poles,
                       std::span<const std::size_t> shapeStates) {
    const std::vector<Eigenpair> pairs = eigenpairs(a);
    std::vector<Complex> values;
    for (const Eigenpair& pair : pairs)
        values.push_back(pair.value);
    const std::vector<std::size_t> matches = nearestMatches(poles, values);
    for (std::size_t k = 0; k < poles.size(); ++k)
        if (poles[k].imag() >= 0)
            modes_.push_back({poles[k], pairs[matches[k]].vector});
    std::ranges::stable_sort(modes_, {}, [](const Mode& mode) {
        return mode.oscillates() ? std::pair(0, mode.naturalFrequency()) : std::pair(1, -mode.pole.real());
    });

    for (auto first = std::ranges::find(modes_, false, &Mode::oscillates); first != modes_.end();) {
        const auto last = std::find_if(first, modes_.end(), [&](const Mode& mode) {
            return std::abs(mode.pole - first->pole) > 2e-7 * std::abs(first->pole);
        });
        if (const std::size_t count = last - first; count > 1) {
            const Matrix basis =
                generalisedEigenspace(a, std::midpoint(first->pole.real(), last[-1].pole.real()), count);
            for (std::size_t j = 0; j < count; ++j)
                std::ranges::copy(columnOf(basis, j), first[j].shape.begin());
        }
        first = last;
    }
    for (Mode& mode : modes_)
        normaliseShape(mode, shapeStates);

    // The diagonal of |V| |V⁻¹| is large where shapes are nearly parallel, and no change of units alters it.
    const Matrix toStates = realModalMatrix(modes_, a.rows());
    toModes_ = inverseOf(toStates);
    for (std::size_t i = 0; i < a.rows(); ++i)
        for (std::size_t j = 0; toModes_ && j < a.rows(); ++j)
            if (std::abs(toStates(i, j) * (*toModes_)(j, i)) > 1e7)
                toModes_.reset();
    for (std::size_t k = 0; k + 1 < modes_.size(); ++k) {
        const auto close = [](Complex x, Complex y) { return std::abs(x - y) < 1e-6; };
        if (std::ranges::equal(modes_[k].shape, modes_[k + 1].shape, close) &&
            close(modes_[k].pole / modes_[k + 1].pole, 1))
            toModes_.reset();
    }
}

std::vector<Complex> ModalBasis::coordinatesOf(std::span<const double> deviation) const {
    const std::vector<double> parts = toModes_.value() * deviation;
    std::vector<Complex> coordinates;
    auto part = parts.begin();
    for (const Mode& mode : modes_) {
        coordinates.emplace_back(part[0], mode.oscillates() ? part[1] : 0);
        part += mode.oscillates() ? 2 : 1;
    }
    return coordinates;
}

std::vector<double> ModalBasis::deviationOf(std::span<const Complex> coordinates) const {
    std::vector<double> deviation(modes_.front().shape.size());
    for (std::size_t k = 0; k < modes_.size(); ++k)
        for (std::size_t i = 0; i < deviation.size(); ++i)
            deviation[i] += (coordinates[k] * modes_[k].shape[i]).real();
    return deviation;
}

std::vector<double> ModalBasis::energyShares(std::span<const double> deviation, const Matrix& hessian) const {
    const std::vector<Complex> coordinates = coordinatesOf(deviation);
    const std::size_t n = deviation.size();
    std::vector<MatrixEntry> pattern;
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t j = 0; j < n; ++j)
            if (hessian(i, j) != 0)
                pattern.push_back({i, j});

    std::vector<double> shares;
    std::vector<double> part(n);
    for (std::size_t k = 0; k < modes_.size(); ++k) {
        for (std::size_t i = 0; i < n; ++i)
            part[i] = (coordinates[k] * modes_[k].shape[i]).real();
        double energy = 0;
        for (const auto [i, j] : pattern)
            energy += part[i] * hessian(i, j) * part[j];
        shares.push_back(std::abs(energy));
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares)
        share = std::isnormal(total) ? share / total : 0;
    return shares;
}

} // namespace oscilla
