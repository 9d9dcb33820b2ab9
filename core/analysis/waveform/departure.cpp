#include "core/analysis/waveform/departure.h"

#include "core/analysis/waveform/decay.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

constexpr std::size_t comparedSamples = 512;
constexpr std::size_t comparedCycles = 24;

double rmsAboutMean(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double sum = 0;
    for (const double value : values)
        sum += (value - mean) * (value - mean);
    return std::sqrt(sum / count);
}

/// The peaks above a tenth of the highest, by frequency.
std::vector<SpectralPeak> tonesOf(std::span<const double> times, std::span<const double> values) {
    std::vector<SpectralPeak> tones = peaksOf(spectrumOf(times, values), 8);
    if (!tones.empty())
        std::erase_if(tones,
                      [least = 0.1 * tones[0].amplitude](auto tone) { return tone.amplitude < least; });
    std::ranges::sort(tones, {}, &SpectralPeak::omega);
    return tones;
}

std::optional<double> frequencyErrorOf(std::span<const SpectralPeak> tones,
                                       std::span<const SpectralPeak> reference, double duration) {
    if (tones.empty() || tones.size() != reference.size())
        return std::nullopt;
    std::optional<double> worst;
    for (std::size_t k = 0; k < tones.size(); ++k) {
        if (std::abs(tones[k].amplitude / reference[k].amplitude - 1) > 0.2)
            return std::nullopt;
        // Under three cycles a peak is more the window's than the motion's.
        if (reference[k].omega * duration < 6 * std::numbers::pi)
            continue;
        if (const double error = tones[k].omega / reference[k].omega - 1;
            !worst || std::abs(error) > std::abs(*worst))
            worst = error;
    }
    return worst;
}

} // namespace

ReferenceWave::ReferenceWave(std::span<const double> times, std::span<const double> values) {
    if (times.size() < 16 || !(times.back() > times.front()))
        return;
    const std::vector<Extremum> extrema = extremaOf(times, values, 0.01 * rmsAboutMean(values));
    const double start = extrema.size() > 2 * comparedCycles
                             ? extrema[extrema.size() - 2 * comparedCycles].time
                             : times.front();
    times_ = evenTimes(start, times.back(), comparedSamples);
    values_ = resampledAt(times, values, times_);
    tones_ = tonesOf(times_, values_);
}

std::optional<Departure> ReferenceWave::departureOf(std::span<const double> times,
                                                    std::span<const double> values) const {
    if (times_.empty() || times.size() < 16)
        return std::nullopt;
    // A curve with a step of its own may begin or end a step away from the reference.
    const double slack = 2 * (times.back() - times.front()) / static_cast<double>(times.size());
    if (times.front() > times_.front() + slack || times.back() < times_.back() - slack)
        return std::nullopt;
    const std::vector<double> samples = resampledAt(times, values, times_);
    double squares = 0;
    for (std::size_t i = 0; i < samples.size(); ++i)
        squares += std::pow(samples[i] - values_[i], 2);
    const auto latest = [](std::span<const double> all) { return all.last(all.size() / 2); };
    Departure departure{std::sqrt(squares / comparedSamples) / rmsAboutMean(values_),
                        rmsAboutMean(latest(samples)) / rmsAboutMean(latest(values_)), std::nullopt};
    if (!std::isfinite(departure.mismatch) || !(rmsAboutMean(values_) > 1e-12 * std::abs(values_.back())))
        return std::nullopt;
    departure.frequencyError =
        frequencyErrorOf(tonesOf(times_, samples), tones_, times_.back() - times_.front());
    return departure;
}

} // namespace oscilla
