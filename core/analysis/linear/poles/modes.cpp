#include "core/analysis/linear/poles/modes.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/linalg/inverse.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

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
                       std::span<const std::size_t> shapeStates, const std::optional<Tangent>& tangent)
    : freeStates_(tangent ? tangent->freeStates : indexRange(0, a.rows())) {
    std::vector<Eigenspace> spaces = eigenspacesOf(tangent ? tangent->restricted(a) : a, poles);
    const auto lifted = [&](const std::vector<Complex>& vector) {
        std::vector<Complex> whole(tangent ? a.rows() : 0);
        for (std::size_t i = 0; i < whole.size(); ++i)
            for (std::size_t k = 0; k < vector.size(); ++k)
                whole[i] += tangent->basis(i, k) * vector[k];
        return tangent ? whole : vector;
    };
    std::ranges::stable_sort(spaces, {}, [](const Eigenspace& space) {
        return space.pole.imag() != 0 ? std::pair(0, std::abs(space.pole)) : std::pair(1, -space.pole.real());
    });
    std::vector<Direction> companions;
    for (const Eigenspace& space : spaces) {
        for (const Eigenspace::Companion& companion : space.companions)
            companions.push_back({lifted(companion.vector), modes_.size() + companion.eigenvector});
        for (const std::vector<Complex>& vector : space.eigenvectors) {
            modes_.push_back({space.pole, lifted(vector), 0, space.multiplicity(), space.growthPower()});
            normaliseShape(modes_.back(), shapeStates);
            directions_.push_back({modes_.back().shape, modes_.size() - 1});
        }
        if (!space.companions.empty())
            defects_.push_back(space);
    }
    directions_.insert(directions_.end(), companions.begin(), companions.end());
    invert();
}

void ModalBasis::invert() {
    const std::size_t stateCount = freeStates_.size();
    // Its columns are what the real and the imaginary part of each η multiply.
    Matrix toStates(stateCount, stateCount);
    std::size_t column = 0;
    for (const auto& [vector, mode] : directions_) {
        for (std::size_t i = 0; i < stateCount; ++i) {
            toStates(i, column) = vector[freeStates_[i]].real();
            if (modes_[mode].oscillates())
                toStates(i, column + 1) = -vector[freeStates_[i]].imag();
        }
        column += modes_[mode].oscillates() ? 2 : 1;
    }

    // The diagonal of |V| |V⁻¹| is large where shapes are nearly parallel, and no change of units alters it.
    toModes_ = inverseOf(toStates);
    for (std::size_t i = 0; i < stateCount; ++i)
        for (std::size_t j = 0; toModes_ && j < stateCount; ++j)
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
    const std::vector<double> parts =
        toModes_.value() * listOf(freeStates_, [&](std::size_t state) { return deviation[state]; });
    std::vector<Complex> coordinates;
    auto part = parts.begin();
    for (const Direction& direction : directions_) {
        const Mode& mode = modes_[direction.mode];
        coordinates.emplace_back(part[0], mode.oscillates() ? part[1] : 0);
        part += mode.oscillates() ? 2 : 1;
    }
    return coordinates;
}

std::vector<double> ModalBasis::deviationOf(std::span<const Complex> coordinates) const {
    std::vector<double> deviation(modes_.front().shape.size());
    for (std::size_t k = 0; k < coordinates.size(); ++k)
        for (std::size_t i = 0; i < deviation.size(); ++i)
            deviation[i] += (coordinates[k] * directions_[k].vector[i]).real();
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

    Matrix parts(modes_.size(), n);
    for (std::size_t k = 0; k < directions_.size(); ++k)
        for (std::size_t i = 0; i < n; ++i)
            parts(directions_[k].mode, i) += (coordinates[k] * directions_[k].vector[i]).real();

    std::vector<double> shares;
    for (std::size_t k = 0; k < modes_.size(); ++k) {
        const std::span<const double> part = parts.row(k);
        double energy = 0, terms = 0;
        for (const auto [i, j] : pattern) {
            energy += part[i] * hessian(i, j) * part[j];
            terms += std::abs(part[i] * hessian(i, j) * part[j]);
        }
        // Along a saddle's direction the kinetic and the potential energy cancel, and their sizes must serve.
        shares.push_back(std::abs(energy) > 1e-12 * terms ? std::abs(energy) : terms);
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares)
        share = std::isnormal(total) ? share / total : 0;
    return shares;
}

} // namespace oscilla
