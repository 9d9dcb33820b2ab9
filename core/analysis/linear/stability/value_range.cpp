#include "core/analysis/linear/stability/value_range.h"

#include "core/base/errors.h"
#include "core/base/interruption.h"
#include "core/expr/curve.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

/// The values of an operand at which an operation may be least or greatest.
struct TurningPoints {
    TurningPoints(Op op, ValueRange range)
        : values{range.low, range.high}, count(range.low < range.high ? 2 : 1) {
        if (op == Op::Sin || op == Op::Cos || op == Op::Tan) {
            constexpr double quarter = std::numbers::pi / 2;
            for (int k = 0; k < 4; ++k)
                if (const double angle = (std::ceil(range.low / quarter) + k) * quarter; angle < range.high)
                    values[count++] = angle;
        } else if (range.low < 0 && range.high > 0) {
            values[count++] = 0.0;
            values[count++] = -0.0;
        }
    }
    const double* begin() const { return values.data(); }
    const double* end() const { return values.data() + count; }

    std::array<double, 6> values;
    std::size_t count;
};

class PulseSearch {
public:
    PulseSearch(const RangesOverTime& rangesOver, double end) : rangesOver_(rangesOver), end_(end) {}

    std::vector<double> run(std::size_t cells) {
        std::vector<Moment> grid;
        for (std::size_t k = 0; k <= cells; ++k)
            grid.push_back(momentAt(end_ * static_cast<double>(k) / static_cast<double>(cells)));
        sizes_.resize(grid.front().values.size());
        for (const Moment& moment : grid)
            for (std::size_t i = 0; i < sizes_.size(); ++i)
                sizes_[i] += std::abs(moment.values[i].low) * end_ / static_cast<double>(grid.size());
        mostTimes_ = 5000 * cells;
        for (std::size_t k = 0; k < cells; ++k)
            divide(grid[k], grid[k + 1]);
        times_.pop_back();
        return times_;
    }

private:
    struct Moment {
        double time = 0;
        std::vector<ValueRange> values;
    };

    Moment momentAt(double time) const { return {time, rangesOver_({time, time})}; }

    /// A range that is too wide by a share of the ends' difference hides nothing that a step won't see.
    bool mayHidePulse(const Moment& from, const Moment& to) const {
        const std::vector<ValueRange> ranges = rangesOver_({from.time, to.time});
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            const double unseen =
                ranges[i].high - ranges[i].low - 1.5 * std::abs(to.values[i].low - from.values[i].low);
            if (unseen * (to.time - from.time) > 1e-4 * sizes_[i] + 1e-12)
                return true;
        }
        return false;
    }

    void divide(const Moment& from, const Moment& to) {
        checkInterruption();
        if (times_.size() > mostTimes_)
            throw MathError("its slopes may hold pulses that are too many to find");
        if (to.time - from.time < 1e-12 * end_ || !mayHidePulse(from, to))
            return times_.push_back(to.time);
        const Moment middle = momentAt(std::lerp(from.time, to.time, 0.4812)); // Off any simple fraction.
        divide(from, middle);
        divide(middle, to);
    }

    const RangesOverTime& rangesOver_;
    double end_;
    std::vector<double> sizes_; ///< Roughly the integral of each function's size.
    std::vector<double> times_;
    std::size_t mostTimes_ = 0;
};

} // namespace

ValueRange rangeOfOperation(std::span<const NamedCurve> curves, Op op, std::span<const ValueRange> operands) {
    const ValueRange a = operands[0];
    const ValueRange b = operands.size() > 1 ? operands[1] : ValueRange();
    const ValueRange c = operands.size() > 2 ? operands[2] : ValueRange();
    if (op == Op::Mod && (b.low < b.high || std::floor(a.low / b.low) != std::floor(a.high / b.low)))
        return {std::min(b.low, 0.0), std::max(b.high, 0.0)};
    // A NaN, as from the root of a range that is too wide, is passed over.
    ValueRange range{NAN, NAN};
    for (const double x : TurningPoints(op, a))
        for (const double y : TurningPoints(op, b))
            for (const double z : TurningPoints(op, c)) {
                const double value = compute(curves, op, x, y, z);
                range = {std::fmin(range.low, value), std::fmax(range.high, value)};
            }
    if (op == Op::Lookup) {
        const Curve& curve = *curves[static_cast<std::size_t>(b.low)].curve;
        for (std::size_t i = curve.countUpTo(a.low); i < curve.countUpTo(a.high); ++i) {
            const double value = curve.at(curve.x()[i], static_cast<int>(c.low));
            range = {std::fmin(range.low, value), std::fmax(range.high, value)};
        }
    }
    return range;
}

std::vector<double> timesOnEveryPulse(const RangesOverTime& rangesOver, double end, double spacing) {
    return PulseSearch(rangesOver, end).run(static_cast<std::size_t>(std::ceil(end / spacing)));
}

} // namespace oscilla
