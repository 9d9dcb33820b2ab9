#include "core/integrators/newton_matrix.h"

#include <algorithm>

namespace oscilla {
namespace {

struct StageBand {
    StageBand(const BandOrder& order, std::size_t stageCount)
        : size(order.rank.size() * stageCount), lower((order.lower + 1) * stageCount - 1),
          upper((order.upper + 1) * stageCount - 1) {}

    bool narrow() const { return 2 * lower + upper < size; }

    std::size_t size;
    std::size_t lower;
    std::size_t upper;
};

} // namespace

bool NewtonMatrix::affordable(const Structure& structure, std::size_t stageCount) {
    constexpr double mostProducts = 1e10;
    const auto size = static_cast<double>(structure.stateCount * stageCount);
    if (size * size * size / 3 <= mostProducts)
        return true;
    const StageBand band(bandOrder(structure), stageCount);
    const auto width = static_cast<double>(band.lower + band.upper + 1);
    return band.narrow() && size * width * width / 2 <= mostProducts;
}

void NewtonMatrix::prepare(const Structure& structure) {
    const auto same = [](MatrixEntry a, MatrixEntry b) { return a.row == b.row && a.column == b.column; };
    if (!layout_ || layout_->order.rank.size() != structure.stateCount ||
        !std::ranges::equal(layout_->pattern, structure.pattern, same))
        layout_ = std::make_shared<const Layout>(Layout{structure.pattern, bandOrder(structure)});
}

template <class Target>
void NewtonMatrix::fill(Target& target, const Matrix& a, std::span<const double> weights,
                        std::span<const double> jacobians) const {
    const std::size_t stageCount = a.rows();
    const std::vector<MatrixEntry>& pattern = layout_->pattern;
    const std::vector<std::size_t>& rank = layout_->order.rank;
    for (std::size_t i = 0; i < rank.size() * stageCount; ++i)
        target(i, i) = 1;
    for (std::size_t entry = 0; entry < pattern.size(); ++entry) {
        const auto [row, column] = pattern[entry];
        for (std::size_t j = 0; j < stageCount; ++j) {
            const double value = weights[row] * jacobians[j * pattern.size() + entry];
            for (std::size_t i = 0; i < stageCount; ++i)
                target(rank[row] * stageCount + i, rank[column] * stageCount + j) -= a(i, j) * value;
        }
    }
}

bool NewtonMatrix::factor(const Matrix& a, std::span<const double> weights,
                          std::span<const double> jacobians) {
    const StageBand band(layout_->order, a.rows());
    reordered_.resize(band.size);
    isBanded_ = band.narrow();
    if (isBanded_) {
        banded_.reset(band.size, band.lower, band.upper);
        fill(banded_, a, weights, jacobians);
        return banded_.factor();
    }
    fill(dense_.reset(band.size), a, weights, jacobians);
    dense_.factor();
    return !dense_.singular();
}

void NewtonMatrix::solve(std::span<double> stages) {
    const std::vector<std::size_t>& rank = layout_->order.rank;
    const std::size_t stageCount = stages.size() / rank.size();
    for (std::size_t stage = 0; stage < stageCount; ++stage)
        for (std::size_t i = 0; i < rank.size(); ++i)
            reordered_[rank[i] * stageCount + stage] = stages[stage * rank.size() + i];
    if (isBanded_)
        banded_.solve(reordered_);
    else
        dense_.solve(reordered_);
    for (std::size_t stage = 0; stage < stageCount; ++stage)
        for (std::size_t i = 0; i < rank.size(); ++i)
            stages[stage * rank.size() + i] = reordered_[rank[i] * stageCount + stage];
}

} // namespace oscilla
