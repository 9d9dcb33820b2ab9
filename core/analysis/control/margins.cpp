#include "core/analysis/control/margins.h"

#include "core/linalg/complex_matrix.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

constexpr double halfTurn = std::numbers::pi;
/// Beyond this ratio a crossing can't be told from rounding.
constexpr double largestMargin = 1e9;

/// c (s - A)⁻¹ b + d, at O(n²) a frequency. Sampled, s and A both have 1 taken off.
class LoopGain {
public:
    LoopGain(Channel channel, double sample) : channel_(std::move(channel)), sample_(sample) {
        if (sample > 0)
            channel_.a = channel_.a - Matrix::identity(channel_.b.size());
        RealSchurForm form = realSchurForm(channel_.a);
        const Matrix back = transposed(form.u);
        b_ = back * std::span<const double>(channel_.b);
        c_ = back * std::span<const double>(channel_.c);
        t_ = std::move(form.t);
        x_.resize(b_.size());
    }

    Complex at(double omega) {
        const Complex s = variable(omega);
        const std::size_t n = b_.size();
        const auto known = [&](std::size_t row, std::size_t first) {
            Complex sum = b_[row];
            for (std::size_t j = first; j < n; ++j)
                sum += t_(row, j) * x_[j];
            return sum;
        };
        for (std::size_t end = n; end > 0; --end) {
            const std::size_t i = end - 1;
            if (i == 0 || t_(i, i - 1) == 0) {
                x_[i] = known(i, end) / (s - t_(i, i));
                continue;
            }
            const Complex upper = known(i - 1, end);
            const Complex lower = known(i, end);
            const Complex determinant = (s - t_(i - 1, i - 1)) * (s - t_(i, i)) - t_(i - 1, i) * t_(i, i - 1);
            x_[i - 1] = ((s - t_(i, i)) * upper + t_(i - 1, i) * lower) / determinant;
            x_[i] = ((s - t_(i - 1, i - 1)) * lower + t_(i, i - 1) * upper) / determinant;
            --end;
        }
        Complex value = channel_.d;
        for (std::size_t i = 0; i < n; ++i)
            value += c_[i] * x_[i];
        return value;
    }

    /// By elimination, at O(n³). It keeps the digits that a rotation loses where the gains are huge.
    Complex solvedAt(double omega) const {
        ComplexMatrix system = toComplex(-1.0 * channel_.a);
        for (std::size_t i = 0; i < system.size(); ++i)
            system[i][i] += variable(omega);
        const auto x = solveComplex(std::move(system), toComplex(columnMatrix(channel_.b)));
        Complex value = x ? channel_.d : std::nan("");
        for (std::size_t i = 0; x && i < x->size(); ++i)
            value += channel_.c[i] * (*x)[i][0];
        return value;
    }

    /// The limit at ω = 0, where there is one. A may be singular even then, by a mode that cancels.
    std::optional<double> steadyValue(double slowest) const {
        const double near = solvedAt(1e-3 * slowest).real();
        const Complex nearer = solvedAt(1e-4 * slowest);
        if (!(std::abs(nearer - near) < 0.01 * std::abs(near)))
            return std::nullopt;
        const double limit = nearer.real() + (nearer.real() - near) / 99;
        const double direct = solvedAt(0).real();
        return std::abs(direct - limit) < 1e-7 * std::abs(limit) ? direct : limit;
    }

private:
    Complex variable(double omega) const {
        const double angle = omega * sample_;
        return sample_ > 0 ? Complex(-2 * std::pow(std::sin(angle / 2), 2), std::sin(angle))
                           : Complex(0, omega);
    }

    Channel channel_;
    double sample_;
    Matrix t_;
    std::vector<double> b_, c_;
    std::vector<Complex> x_;
};

/// From far below the slowest pole to far above the fastest, or to half the sample rate. The loop gain is
/// large only near an open loop's pole and near -1 only near a closed loop's, so each of those gets points.
std::vector<double> seedFrequencies(const std::vector<Complex>& poles, double sample) {
    double low = HUGE_VAL;
    double high = 0;
    std::vector<double> seeds;
    for (const Complex given : poles) {
        const Complex pole = poleAsRate(given, sample);
        if (pole == 0.0 || !std::isfinite(pole.real()))
            continue;
        low = std::min(low, std::abs(pole));
        high = std::max(high, std::abs(pole));
        const double width = std::max(std::abs(pole.real()), 1e-7 * pole.imag());
        // Uneven, so that no halving lands on an undamped pole, where the phase is rounding.
        for (const double offset : {-3.0, -1.0, -0.3, 0.4, 1.0, 3.0})
            if (width < 0.2 * pole.imag())
                seeds.push_back(pole.imag() + offset * width);
    }
    high = sample > 0 ? halfTurn / sample : 300 * (high > 0 ? high : 1);
    low = std::max(std::min(low, sample > 0 ? high : high / 300) / 100, 1e-14 * high);
    std::erase_if(seeds, [&](double omega) { return omega <= low || omega >= high; });
    const int count = static_cast<int>(16 * std::log10(high / low)) + 1;
    for (int k = 0; k < count; ++k)
        seeds.push_back(low * std::pow(high / low, static_cast<double>(k) / count));
    seeds.push_back(high);
    std::ranges::sort(seeds);
    seeds.erase(std::unique(seeds.begin(), seeds.end()), seeds.end());
    return seeds;
}

void extendCurve(std::vector<LoopPoint>& points, LoopGain& gain, const LoopPoint& to, int halvingsLeft) {
    if (!std::isfinite(std::abs(to.value)) || to.value == 0.0)
        return;
    if (!points.empty() && halvingsLeft > 0 && std::abs(to.value) > 1 / largestMargin) {
        const LoopPoint from = points.back();
        // A steep slope alone hides nothing, far from a gain of 1.
        const Complex change = std::log(to.value / from.value);
        const bool isNearOne = std::abs(std::log(std::abs(to.value))) < 2;
        if (std::abs(change.imag()) > 0.1 || std::abs(change.real()) > (isNearOne ? 0.1 : 1)) {
            const double middle = std::sqrt(from.omega * to.omega);
            extendCurve(points, gain, {middle, gain.at(middle)}, halvingsLeft - 1);
            return extendCurve(points, gain, to, halvingsLeft - 1);
        }
    }
    points.push_back(to);
}

/// The phase starts at 0 or -180, less 90 for each integrator. An undamped pole turns it back.
void unwrapPhases(std::vector<LoopPoint>& points) {
    const double slope =
        std::log(std::abs(points[1].value / points[0].value)) / std::log(points[1].omega / points[0].omega);
    double last = 90 * std::round(slope) - 90;
    for (std::size_t k = 0; k < points.size(); ++k) {
        double turn = std::remainder(std::arg(points[k].value) * 180 / halfTurn - last, 360);
        if (k > 0 && std::abs(turn) > 170)
            turn = std::abs(points[k].value) > std::abs(points[k - std::min<std::size_t>(k, 5)].value)
                       ? -std::abs(turn)
                       : std::abs(turn);
        last = points[k].phase = last + turn;
    }
}

/// Where `measure` changes its sign. Points at which that sign is rounding are passed over.
template <class Measure>
std::vector<LoopPoint> crossingsOf(const std::vector<LoopPoint>& points, LoopGain& gain, Measure measure) {
    std::vector<LoopPoint> crossings;
    const LoopPoint* last = nullptr;
    for (const LoopPoint& point : points) {
        if (std::abs(measure(point.value)) < 1e-8)
            continue;
        if (const bool isAbove = measure(point.value) > 0; last && isAbove != (measure(last->value) > 0)) {
            double low = last->omega;
            double high = point.omega;
            for (int halving = 0; halving < 60 && high - low > 1e-15 * high; ++halving)
                ((measure(gain.at((low + high) / 2)) > 0) == isAbove ? high : low) = (low + high) / 2;
            if (std::abs(measure(gain.at(high))) < 1e-5) { // Else it is a pole or a zero.
                const double nudge = 1e-3 * (point.omega - last->omega);
                const double slope =
                    (measure(gain.solvedAt(high + nudge)) - measure(gain.solvedAt(high - nudge))) /
                    (2 * nudge);
                for (int step = 0; step < 2 && std::abs(slope) > 0; ++step)
                    high = std::clamp(high - measure(gain.solvedAt(high)) / slope, last->omega, point.omega);
                crossings.push_back({high, gain.solvedAt(high)});
            }
        }
        last = &point;
    }
    return crossings;
}

} // namespace

LoopResponse loopResponseOf(const LinearLoop& loop) {
    const Channel channel = loop.loopGain();
    if (channel.b.empty())
        return {};
    std::vector<Complex> poles = polesOfSampled(channel.a, loop.sample());
    poles.insert(poles.end(), loop.poles().begin(), loop.poles().end());
    const std::vector<double> seeds = seedFrequencies(poles, loop.sample());
    LoopGain gain(channel, loop.sample());
    LoopResponse response;
    std::vector<LoopPoint>& points = response.points;
    for (const double omega : seeds)
        extendCurve(points, gain, {omega, gain.at(omega)}, 8);
    // A zero at half the sample rate leaves only rounding there, with any phase.
    if (const std::size_t count = points.size();
        count > 2 && std::abs(points[count - 1].value) < 1e-3 * std::abs(points[count - 2].value))
        points.pop_back();
    response.endsAtNyquist = loop.sample() > 0;
    if (points.size() < 2)
        return {};
    unwrapPhases(points);

    Margins& margins = response.margins;
    std::vector<LoopPoint> real = crossingsOf(points, gain, [](Complex l) { return l.imag() / std::abs(l); });
    if (const auto steady = gain.steadyValue(100 * seeds.front()))
        real.push_back({0, *steady});
    if (loop.sample() > 0)
        real.push_back({seeds.back(), gain.at(seeds.back())});
    for (const LoopPoint& crossing : real)
        if (const double ratio = -1 / crossing.value.real();
            ratio > 1 / largestMargin && ratio < largestMargin &&
            (!margins.gain || std::abs(std::log(ratio)) < std::abs(std::log(margins.gain->value))))
            margins.gain = {ratio, crossing.omega};

    for (const LoopPoint& crossing :
         crossingsOf(points, gain, [](Complex l) { return std::log(std::abs(l)); })) {
        double lag = std::arg(-crossing.value);
        lag = std::abs(lag) < 1e-12 ? 0 : lag;
        if (!margins.phase || std::abs(lag) * 180 / halfTurn < std::abs(margins.phase->value))
            margins.phase = {lag * 180 / halfTurn, crossing.omega};
        if (loop.growthRate() <= 0)
            margins.delay = std::min(margins.delay.value_or(HUGE_VAL),
                                     (lag < 0 ? lag + 2 * halfTurn : lag) / crossing.omega);
    }
    return response;
}

} // namespace oscilla
