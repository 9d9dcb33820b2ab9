#include "core/analysis/fit/signal_shape.h"

#include <algorithm>
#include <cmath>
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

/// A running mean that leaves the noise well below the motion, but keeps hundreds of points.
std::vector<double> smoothed(const std::vector<double>& values, double spread) {
    const double noise = noiseLevel(values) / spread;
    const auto width = static_cast<std::size_t>(
        std::clamp(150 * noise * noise, 1.0, std::max(1.0, static_cast<double>(values.size()) / 60)));
    std::vector<double> result(values.size());
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        sum += values[i] - (i >= width ? values[i - width] : 0);
        result[i] = sum / static_cast<double>(std::min(i + 1, width));
    }
    return result;
}

} // namespace

SignalShape shapeOf(const Samples& samples) {
    const std::vector<double>& times = samples.times;
    const auto count = static_cast<double>(times.size());
    SignalShape shape;
    shape.mean = std::accumulate(samples.values.begin(), samples.values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : samples.values)
        squares += (value - shape.mean) * (value - shape.mean);
    const bool flat = std::sqrt(squares / count) <= 1e-12 * std::abs(shape.mean);
    shape.spread = !flat ? std::sqrt(squares / count) : shape.mean != 0 ? std::abs(shape.mean) : 1;

    const std::vector<double> values = smoothed(samples.values, shape.spread);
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
    return shape;
}

} // namespace oscilla
