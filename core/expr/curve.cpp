#include "core/expr/curve.h"

#include "core/base/errors.h"
#include "core/base/number_text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace oscilla {
namespace {

void checkSamples(const std::vector<double>& x, const std::vector<double>& y, bool mayRepeat) {
    if (x.size() != y.size())
        throw InputError("x has " + std::to_string(x.size()) + " values, but y has " +
                         std::to_string(y.size()));
    if (x.size() < 2 || x.size() > Curve::maxSamples)
        throw InputError("from 2 to " + std::to_string(Curve::maxSamples) + " samples are needed, not " +
                         std::to_string(x.size()));
    for (std::size_t i = 1; i < x.size(); ++i) {
        if (!std::isfinite(x[i] - x[0]) || !std::isfinite(y[i] - y[i - 1]))
            throw InputError("sample " + std::to_string(i + 1) + " is too large to compute with");
        if (x[i] < x[i - 1] || (x[i] == x[i - 1] && (!mayRepeat || x.front() == x.back())))
            throw InputError("x must rise, but sample " + std::to_string(i + 1) + " has " + exactText(x[i]) +
                             " after " + exactText(x[i - 1]));
    }
}

/// Equal curvatures on both sides of each inner sample give a tridiagonal system. At each end one cubic spans
/// two pieces, so three samples give their parabola.
std::vector<double> splineSlopes(const std::vector<double>& x, const std::vector<double>& y) {
    const std::size_t last = x.size() - 1;
    const auto width = [&](std::size_t piece) { return x[piece + 1] - x[piece]; };
    const auto chord = [&](std::size_t piece) { return (y[piece + 1] - y[piece]) / width(piece); };
    if (last == 1)
        return {chord(0), chord(0)};
    struct Row {
        double below, diagonal, above, right;
    };
    const auto endRow = [&](std::size_t outer, std::size_t inner) {
        if (last == 2)
            return Row{1, 1, 1, 2 * chord(outer)};
        const double both = width(outer) + width(inner);
        return Row{both, width(inner), both,
                   ((width(outer) + 2 * both) * width(inner) * chord(outer) +
                    width(outer) * width(outer) * chord(inner)) /
                       both};
    };
    std::vector<double> slopes(last + 1);
    std::vector<double> ratios(last + 1);
    for (std::size_t i = 0; i <= last; ++i) {
        Row row = i == 0      ? endRow(0, 1)
                  : i == last ? endRow(last - 1, last - 2)
                              : Row{width(i), 2 * (width(i - 1) + width(i)), width(i - 1),
                                    3 * (width(i) * chord(i - 1) + width(i - 1) * chord(i))};
        if (i > 0) {
            row.diagonal -= row.below * ratios[i - 1];
            row.right -= row.below * slopes[i - 1];
        }
        ratios[i] = row.above / row.diagonal;
        slopes[i] = row.right / row.diagonal;
    }
    for (std::size_t i = last; i-- > 0;)
        slopes[i] -= ratios[i] * slopes[i + 1];
    return slopes;
}

} // namespace

Curve::Curve(std::vector<double> x, std::vector<double> y, Shape shape)
    : x_(std::move(x)), y_(std::move(y)), shape_(shape) {
    checkSamples(x_, y_, shape == Shape::Recorded);
    if (shape == Shape::Cubic)
        slopes_ = splineSlopes(x_, y_);
    bucketsPerUnit_ = std::min(static_cast<double>(x_.size() - 1) / (x_.back() - x_.front()),
                               std::numeric_limits<double>::max());
    before_.resize(x_.size() + 1);
    for (const double sample : x_)
        ++before_[bucketOf(sample) + 1];
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
}

std::size_t Curve::bucketOf(double x) const {
    return static_cast<std::uint32_t>((x - x_.front()) * bucketsPerUnit_);
}

std::size_t Curve::countUpTo(double x) const {
    if (!(x >= x_.front() && x < x_.back()))
        return x < x_.front() ? 0 : x_.size();
    const std::size_t bucket = bucketOf(x);
    return std::upper_bound(x_.begin() + before_[bucket], x_.begin() + before_[bucket + 1], x) - x_.begin();
}

double Curve::at(double x, int order) const {
    std::size_t count = countUpTo(x);
    if (order < 0) [[unlikely]]
        return order == pieceStart ? (count > 0 ? x_[count - 1] : -HUGE_VAL)
                                   : (count < x_.size() ? x_[count] : HUGE_VAL);
    if (count == 0 || count == x_.size()) {
        if (std::isnan(x))
            return x;
        // A run's last time may pass the last sample by rounding alone.
        const bool onLast =
            count > 0 && x - x_.back() <= 4 * std::numeric_limits<double>::epsilon() * std::abs(x_.back());
        if (order == 0 && (onLast || shape_ != Shape::Recorded))
            return count == 0 ? y_.front() : y_.back();
        if (!onLast || x_[count - 2] == x_.back())
            return 0;
        --count;
    }
    const std::size_t i = count - 1;
    const double width = x_[i + 1] - x_[i];
    const double chord = (y_[i + 1] - y_[i]) / width;
    const double d = x - x_[i];
    if (slopes_.empty())
        return order == 0 ? y_[i] + chord * d : order == 1 ? chord : 0;
    // Hermite's form: y + slope d + square d² + cube d³.
    const double excess = (slopes_[i] + slopes_[i + 1] - 2 * chord) / width;
    const double square = (chord - slopes_[i]) / width - excess;
    const double cube = excess / width;
    switch (order) {
    case 0: return y_[i] + d * (slopes_[i] + d * (square + d * cube));
    case 1: return slopes_[i] + d * (2 * square + 3 * d * cube);
    case 2: return 2 * square + 6 * d * cube;
    case 3: return 6 * cube;
    default: return 0;
    }
}

} // namespace oscilla
