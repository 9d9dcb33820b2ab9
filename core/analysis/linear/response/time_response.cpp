#include "core/analysis/linear/response/time_response.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/base/bisection.h"
#include "core/base/lists.h"
#include "core/linalg/exponential.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

/// The step response and its first two derivatives at one time.
struct StepSample {
    double time = 0;
    double value = 0;
    double slope = 0;
    double curvature = 0;
};

/// Hermite's quintic between two samples. At a quarter of a radian apart it is good to eight digits.
StepSample sampleBetween(const StepSample& from, const StepSample& to, double time) {
    const double h = to.time - from.time;
    const double s = (time - from.time) / h;
    const double c1 = h * from.slope;
    const double c2 = h * h * from.curvature / 2;
    const double gap = to.value - from.value - c1 - c2;
    const double slopeGap = h * to.slope - c1 - 2 * c2;
    const double curvatureGap = h * h * to.curvature / 2 - c2;
    const double c3 = 10 * gap - 4 * slopeGap + curvatureGap;
    const double c4 = -15 * gap + 7 * slopeGap - 2 * curvatureGap;
    const double c5 = 6 * gap - 3 * slopeGap + curvatureGap;
    return {time, from.value + s * (c1 + s * (c2 + s * (c3 + s * (c4 + s * c5)))),
            (c1 + s * (2 * c2 + s * (3 * c3 + s * (4 * c4 + s * 5 * c5)))) / h,
            (2 * c2 + s * (6 * c3 + s * (12 * c4 + s * 20 * c5))) / (h * h)};
}

/// The moment between two samples at which `holds`, true of the second only, begins to.
template <class Condition>
StepSample onsetBetween(const StepSample& from, const StepSample& to, Condition holds) {
    const auto holdsAt = [&](double time) { return holds(sampleBetween(from, to, time)); };
    return sampleBetween(from, to, bisected({from.time, to.time}, 40, holdsAt).after);
}

/// A quarter of a radian of the fastest pole that has not yet died away.
double longestResponseStep(std::span<const Complex> poles, double time, double horizon) {
    double step = horizon / 400;
    for (const Complex pole : poles)
        if (pole.real() * time > -25 && std::norm(pole) * step * step > 0.0625)
            step = 0.25 / std::abs(pole);
    return step;
}

/// Samples with every turning point among them, so that the response is monotonic from one to the next.
/// Goes on past the horizon until it has stayed near `finalValue` for a quarter of the time.
std::vector<StepSample> sampleStepResponse(const Channel& channel, std::span<const Complex> poles,
                                           std::optional<double> finalValue, const Progress& progress) {
    const std::size_t n = channel.b.size();
    // The input is one more state, which stays at 1. Each derivative of the state moves by the same map.
    Matrix a(n + 1, n + 1);
    placeBlock(a, 0, 0, channel.a);
    placeBlock(a, 0, n, columnMatrix(channel.b));
    std::vector<double> c = channel.c;
    c.push_back(channel.d);
    std::array<std::vector<double>, 3> states{columnOf(Matrix::identity(n + 1), n), columnOf(a, n),
                                              columnOf(a * a, n)};
    const auto output = [&](std::size_t order) {
        return std::inner_product(c.begin(), c.end(), states[order].begin(), 0.0);
    };

    const double horizon = responseHorizon(poles);
    const std::size_t maxSamples = n <= 40 ? 100'000 : 10'000;
    double step = longestResponseStep(poles, 0, horizon);
    Matrix advance = exponential(step * a);
    std::vector<StepSample> samples{{0, output(0), output(1), output(2)}};
    double lastFar = 0;
    while (samples.size() < maxSamples && samples.back().time < std::max(horizon, lastFar / 0.75)) {
        if (samples.size() % 64 == 0)
            progress.update(std::min(1.0, samples.back().time / horizon));
        const StepSample last = samples.back();
        if (2 * step <= longestResponseStep(poles, last.time, horizon)) {
            step *= 2;
            advance = exponential(step * a);
        }
        for (std::vector<double>& state : states)
            state = advance * std::span<const double>(state);
        const StepSample next{last.time + step, output(0), output(1), output(2)};
        if (last.slope * next.slope < 0) {
            const auto turn =
                onsetBetween(last, next, [&](const StepSample& s) { return s.slope * last.slope <= 0; });
            if (turn.time < next.time)
                samples.push_back(turn);
        }
        samples.push_back(next);
        if (finalValue.value_or(0) != 0 && std::abs(next.value / *finalValue - 1) > 0.01)
            lastFar = next.time;
    }
    return samples;
}

StepMeasures measuresOfStep(std::span<const StepSample> samples, double finalValue) {
    const StepSample peak =
        std::ranges::max(samples, {}, [](const StepSample& s) { return std::abs(s.value); });
    StepMeasures measures{.finalValue = finalValue, .peak = peak.value, .peakTime = peak.time};
    if (finalValue == 0)
        return measures;
    const auto share = [&](const StepSample& sample) { return sample.value / finalValue; };
    const auto firstReaches = [&](double level) -> std::optional<double> {
        const auto reached = [&](const StepSample& sample) { return share(sample) >= level; };
        const auto first = std::ranges::find_if(samples, reached);
        if (first == samples.end())
            return std::nullopt;
        return first == samples.begin() ? 0 : onsetBetween(first[-1], first[0], reached).time;
    };
    if (const auto end = firstReaches(0.9))
        measures.riseTime = *end - *firstReaches(0.1);
    const double excess = share(std::ranges::max(samples, {}, share)) - 1;
    measures.overshoot = excess > 1e-10 ? 100 * excess : 0;

    const auto inside = [&](const StepSample& sample) { return std::abs(share(sample) - 1) <= 0.02; };
    const auto settled = std::find_if_not(samples.rbegin(), samples.rend(), inside).base();
    if (settled == samples.begin())
        measures.settlingTime = 0;
    else if (settled != samples.end() && settled->time < 0.8 * samples.back().time)
        measures.settlingTime = onsetBetween(settled[-1], settled[0], inside).time;
    return measures;
}

} // namespace

double responseHorizon(std::span<const Complex> poles) {
    double horizon = 0;
    for (const Complex pole : poles) {
        if (pole.real() < 0)
            horizon = std::max(horizon, 7 / -pole.real());
        else if (pole.imag() > 0)
            horizon = std::max(horizon, 5 * 2 * std::numbers::pi / pole.imag());
    }
    if (stabilityOf(poles) == Stability::Unstable)
        return 4 / poles.back().real();
    return horizon > 0 ? horizon : 10;
}

StepMeasures measuresOfSamples(std::span<const double> times, std::span<const double> values,
                               double finalValue) {
    std::vector<StepSample> samples;
    for (std::size_t k = 0; k < times.size(); ++k)
        samples.push_back({times[k], values[k]});
    return measuresOfStep(samples, finalValue);
}

TimeResponse timeResponseOf(const TransferFunction& response, const Progress& progress) {
    std::optional<double> finalValue;
    if (stabilityOf(response.poles()) == Stability::Stable)
        finalValue = response.staticGain();
    return timeResponseOf(response.channel(), response.poles(), finalValue, progress);
}

TimeResponse timeResponseOf(const Channel& channel, std::span<const Complex> poles,
                            std::optional<double> finalValue, const Progress& progress) {
    const std::vector<StepSample> samples = sampleStepResponse(channel, poles, finalValue, progress);
    TimeResponse result{.time = listOf(samples, &StepSample::time),
                        .step = listOf(samples, &StepSample::value),
                        .impulse = listOf(samples, &StepSample::slope)};
    if (finalValue)
        result.measures = measuresOfStep(samples, *finalValue);
    return result;
}

} // namespace oscilla
