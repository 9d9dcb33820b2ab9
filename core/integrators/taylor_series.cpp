#include "core/integrators/taylor_series.h"

#include "core/base/elementary/rough.h"

#include <array>
#include <cmath>

namespace oscilla {
namespace {

using Coefficients = std::array<double, highestTaylorOrder + 1>;

/// Finds where a polynomial on [0, 1] first falls below 0. In Bernstein's basis it lies within the range of
/// its coefficients, and has no more roots than they have changes of sign.
class FirstFall {
public:
    FirstFall(const Coefficients& powers, int degree) : powers_(powers), degree_(degree) {}

    double find() const {
        Coefficients bernstein = powers_;
        double binomial = 1;
        for (int k = 1; k <= degree_; ++k)
            bernstein[k] /= binomial = binomial * (degree_ - k + 1) / k;
        for (int round = 1; round <= degree_; ++round)
            for (int k = degree_; k >= round; --k)
                bernstein[k] += bernstein[k - 1];
        return within(bernstein, 0, 1);
    }

private:
    double within(Coefficients right, double from, double to) const {
        if (right[0] < 0)
            return from;
        int changes = 0;
        for (int k = 1; k <= degree_; ++k)
            changes += (right[k] < 0) != (right[k - 1] < 0);
        if (changes <= 1 || to - from < 0x1p-30)
            return right[degree_] < 0 ? byHalving(from, to) : HUGE_VAL;
        Coefficients left = right; // De Casteljau's halves.
        for (int round = 1; round <= degree_; ++round) {
            for (int k = 0; k + round <= degree_; ++k)
                right[k] = (right[k] + right[k + 1]) / 2;
            left[round] = right[0];
        }
        const double middle = (from + to) / 2;
        const double early = within(left, from, middle);
        return early <= 1 ? early : within(right, middle, to);
    }

    double byHalving(double above, double below) const {
        while (below - above > 0x1p-52) {
            const double middle = (above + below) / 2;
            double value = 0;
            for (int k = degree_; k >= 0; --k)
                value = value * middle + powers_[k];
            (value < 0 ? below : above) = middle;
        }
        return below;
    }

    const Coefficients& powers_;
    int degree_;
};

/// Horner's rule in the square of the time, on the even and the odd terms of `Count` neighbouring columns.
/// With a fixed count those stay in vector registers, and do not wait for each other.
template <std::size_t Count>
void sumColumns(const double* first, std::size_t stride, int degree, double elapsed, double* values) {
    const double square = elapsed * elapsed;
    const double* row = first + static_cast<std::size_t>(degree & ~1) * stride;
    std::array<double, Count> even;
    std::array<double, Count> odd{};
#pragma GCC unroll 8
    for (std::size_t j = 0; j < Count; ++j)
        even[j] = row[j];
    if (degree % 2 == 1) {
#pragma GCC unroll 8
        for (std::size_t j = 0; j < Count; ++j)
            odd[j] = row[stride + j];
    }
    while (row != first) {
        row -= 2 * stride;
#pragma GCC unroll 8
        for (std::size_t j = 0; j < Count; ++j) {
            even[j] = even[j] * square + row[j];
            odd[j] = odd[j] * square + row[stride + j];
        }
    }
#pragma GCC unroll 8
    for (std::size_t j = 0; j < Count; ++j)
        values[j] = even[j] + odd[j] * elapsed;
}

void sumPolynomials(const double* first, std::size_t stride, int degree, double elapsed,
                    std::span<double> values) {
    constexpr std::array sums{sumColumns<1>, sumColumns<2>, sumColumns<3>,
                              sumColumns<4>, sumColumns<5>, sumColumns<6>};
    for (std::size_t i = 0; i < values.size(); i += sums.size())
        sums[std::min(values.size() - i, sums.size()) - 1](first + i, stride, degree, elapsed, &values[i]);
}

} // namespace

// The step grows as tolerance^(1/p) and its work as p², so the best p is half of -ln(tolerance), after Jorba
// and Zou. The work that does not grow so fast moves it up a little.
int taylorOrder(const MethodOptions& options) {
    const double halfLogarithm = -0.3466 * elementary::roughLog2(options.rtol);
    return std::clamp(static_cast<int>(1.2 * halfLogarithm) + 3, 4, highestTaylorOrder);
}

bool TaylorSeries::prepare(System& system) {
    if (!system.hasSeries())
        return false;
    shape_ = system.prepareSeries(order_);
    integralCount_ = system.outline().stateCount + 1;
    table_.resize(width() * (order_ + 1));
    slopeTable_.resize(integralCount_ * order_);
    return true;
}

void TaylorSeries::expand(Probe& probe, double time, std::span<const double> states) {
    probe.series(order_, shape_.cost, time, states, table_);
    const double* last = coefficients(order_);
    const double* beforeLast = last - width();
    double sum = 0;
    for (std::size_t i = 0; i < integralCount_; ++i)
        sum += last[i] + beforeLast[i];
    degree_ = order_;
    hasSlopes_ = false;
    if (!std::isfinite(sum)) [[unlikely]]
        for (degree_ = 1; degree_ < order_ && allFinite({coefficients(degree_ + 1), integralCount_});)
            ++degree_;
}

void TaylorSeries::valuesAt(double elapsed, std::span<double> values) const {
    sumPolynomials(table_.data(), width(), degree_, elapsed, values);
}

void TaylorSeries::slopesAt(double elapsed, std::span<double> slopes) {
    for (int k = 1; !hasSlopes_ && k <= degree_; ++k) {
        const double* from = coefficients(k);
        double* to = &slopeTable_[static_cast<std::size_t>(k - 1) * integralCount_];
        for (std::size_t i = 0; i < integralCount_; ++i)
            to[i] = k * from[i];
    }
    hasSlopes_ = true;
    sumPolynomials(slopeTable_.data(), integralCount_, degree_ - 1, elapsed, slopes);
}

double TaylorSeries::firstCorner(double length) const {
    double first = HUGE_VAL;
    for (std::size_t margin = integralCount_; margin < width(); ++margin) {
        Coefficients powers{};
        double least = powers[0] = coefficients(0)[margin];
        double power = 1;
        for (int k = 1; k <= degree_; ++k) {
            power = std::min(power * length, std::numeric_limits<double>::max());
            powers[k] = coefficients(k)[margin] * power;
            least += std::min(powers[k], 0.0);
        }
        // One that is not finite belongs to a branch that is not taken, or to the end of a table.
        if (least < 0 && allFinite(powers))
            first = std::min(first, length * FirstFall(powers, degree_).find());
    }
    return first;
}

} // namespace oscilla
