#include "core/analysis/fit/signal_shape.h"

#include "core/base/lists.h"
#include "core/linalg/fourier.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

/// The noise, from second differences, which a well-sampled motion hardly enters: their variance is 6σ².
double noiseLevel(const std::vector<double>& values) {
    std::vector<double> bends;
    const std::size_t stride = values.size() / 4000 + 1;
    for (std::size_t i = 2; i < values.size(); i += stride)
        bends.push_back(std::abs(values[i] - 2 * values[i - 1] + values[i - 2]));
    if (bends.empty())
        return 0;
    const auto middle = bends.begin() + std::ssize(bends) / 2;
    std::ranges::nth_element(bends, middle);
    return *middle / 0.6745 / std::sqrt(6.0);
}

std::vector<double> runningMean(const std::vector<double>& values, std::size_t width) {
    std::vector<double> result(values.size());
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        sum += values[i] - (i >= width ? values[i - width] : 0);
        result[i] = sum / static_cast<double>(std::min(i + 1, width));
    }
    std::fill_n(result.begin(), width, result[width - 1]);
    return result;
}

double varianceAbout(const std::vector<double>& values, double mean) {
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return squares / static_cast<double>(values.size());
}

/// Averages over ever more samples until the noise is well below the motion, or the motion starts to go too.
std::vector<double> smoothed(const std::vector<double>& values, const SignalShape& shape) {
    const double noise = shape.noise * shape.noise;
    const double motion = shape.spread * shape.spread - noise;
    std::vector<double> result = values;
    for (std::size_t width = 2; 30 * width < values.size(); width *= 2) {
        const double noiseLeft = noise / static_cast<double>(width);
        if (2 * noiseLeft < motion / 150)
            break;
        std::vector<double> wider = runningMean(values, width);
        if (varianceAbout(wider, shape.mean) - noiseLeft < 0.6 * motion)
            break;
        result = std::move(wider);
    }
    return result;
}

/// From straight lines between the samples, over the first swings at most: they are the clearest, and an even
/// grid of bounded size resolves them.
double strongestOmega(const Samples& samples, const SignalShape& shape) {
    constexpr std::size_t mostPoints = 1 << 16;
    const std::vector<double>& times = samples.times;
    const std::size_t first = std::ranges::lower_bound(times, shape.onset) - times.begin();
    const std::size_t last = std::min(times.size() - 1, first + mostPoints - 1);
    const double length = times[last] - times[first];
    if (last - first < 8 || length == 0)
        return 2 * std::numbers::pi / shape.period;
    std::vector<double> even(std::bit_ceil(last - first + 1));
    for (std::size_t i = 0, at = first; i < even.size(); ++i) {
        const double time = times[first] + length * static_cast<double>(i) / static_cast<double>(even.size());
        while (at + 1 < last && times[at + 1] <= time)
            ++at;
        const double gap = times[at + 1] - times[at];
        even[i] =
            std::lerp(samples.values[at], samples.values[at + 1], gap > 0 ? (time - times[at]) / gap : 0);
    }
    const std::vector<Complex> spectrum = fourierTransform(even);
    const auto cycles = std::ranges::max_element(spectrum.begin() + 1, spectrum.end(), {},
                                                 [](Complex value) { return std::norm(value); }) -
                        spectrum.begin();
    return 2 * std::numbers::pi * (cycles > 2 ? static_cast<double>(cycles) / length : 1 / shape.period);
}

SignalShape shapeOf(const Samples& samples) {
    const std::vector<double>& times = samples.times;
    const auto count = static_cast<double>(times.size());
    SignalShape shape;
    shape.mean = std::accumulate(samples.values.begin(), samples.values.end(), 0.0) / count;
    const double deviation = std::sqrt(varianceAbout(samples.values, shape.mean));
    const bool flat = deviation <= 1e-12 * std::abs(shape.mean);
    shape.spread = !flat ? deviation : shape.mean != 0 ? std::abs(shape.mean) : 1;
    shape.noise = noiseLevel(samples.values);

    const std::vector<double> values = smoothed(samples.values, shape);
    const auto [least, most] = std::ranges::minmax(values);
    std::size_t first = 0;
    while (first + 1 < values.size() && std::abs(values[first + 1] - values[0]) < 0.1 * (most - least))
        ++first;
    shape.onset = times[first];

    // A turning point is an extreme from which the signal comes back by a good share of its range.
    std::vector<double> turns;
    std::size_t extreme = first;
    double direction = first + 1 < values.size() && values[first + 1] < values[0] ? -1 : 1;
    for (std::size_t i = first; i < values.size() && turns.size() < 7; ++i) {
        const double beyond = direction * (values[i] - values[extreme]);
        if (beyond < -0.2 * (most - least)) {
            turns.push_back(times[extreme]);
            direction = -direction;
        }
        if (beyond > 0 || beyond < -0.2 * (most - least))
            extreme = i;
    }
    const double length = times.back() - shape.onset;
    shape.period = turns.size() >= 2
                       ? 2 * (turns.back() - turns.front()) / static_cast<double>(turns.size() - 1)
                   : turns.size() == 1 ? 3 * (turns.front() - shape.onset)
                                       : length / 3;
    shape.period = std::max(shape.period, 2 * (times.back() - times.front()) / count);
    shape.omega = strongestOmega(samples, shape);
    return shape;
}

} // namespace

std::vector<SignalShape> shapesOf(const FitProblem& problem) {
    return listOf(problem.matches, [](const Match& match) { return shapeOf(*match.samples); });
}

} // namespace oscilla
