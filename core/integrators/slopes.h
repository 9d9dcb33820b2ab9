#pragma once

#include <span>
#include <vector>

namespace oscilla {

/// The slopes k of an explicit method's stages. Each holds the rates, then the rate of work.
class Slopes {
public:
    void resize(std::size_t stageCount, std::size_t stateCount) {
        width_ = stateCount + 1;
        values_.resize(stageCount * width_);
    }

    std::span<double> operator[](std::size_t stage) { return {values_.data() + stage * width_, width_}; }
    std::span<double> rates(std::size_t stage) { return (*this)[stage].first(width_ - 1); }
    double& power(std::size_t stage) { return (*this)[stage].back(); }

    /// result = start + step * ((w₀ k₀ + w₁ k₁) + w₂ k₂ + …), summed from the left, without the terms whose
    /// weight is 0. Entries of `result` beyond `start` get the second part alone.
    void advance(std::span<const double> start, double step, std::span<const double> weights,
                 std::span<double> result) const;

private:
    std::size_t width_ = 0;
    std::vector<double> values_;
};

} // namespace oscilla
