#include "core/analysis/linear/response/spectrum.h"

#include "core/integrators/probe.h"
#include "core/linalg/fourier.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oscilla {
namespace {

constexpr std::size_t zeroPadding = 4;
constexpr std::size_t tapsPerStride = 16;
/// The share of the thinned samples' band in which the filter is flat, and lets no alias above −74 dB in.
constexpr double cleanBand = 0.6;

/// A sinc under a Blackman window, which passes half at the thinned samples' highest frequency.
std::vector<double> lowPassFilter(std::size_t stride) {
    const auto half = static_cast<std::ptrdiff_t>(tapsPerStride * stride / 2);
    std::vector<double> taps;
    for (std::ptrdiff_t k = -half; k <= half; ++k) {
        const double phase = std::numbers::pi * static_cast<double>(k) / static_cast<double>(stride);
        const double turn = std::numbers::pi * static_cast<double>(k) / static_cast<double>(half);
        taps.push_back((k == 0 ? 1 : std::sin(phase) / phase) *
                       (0.42 + 0.5 * std::cos(turn) + 0.08 * std::cos(2 * turn)));
    }
    const double sum = std::accumulate(taps.begin(), taps.end(), 0.0);
    for (double& tap : taps)
        tap /= sum;
    return taps;
}

Spectrum hannSpectrum(std::span<const double> values, double spacing) {
    const std::size_t count = values.size();
    if (count < 16 || !allFinite(values))
        return {};
    // The mean is weighted like the samples, so that nothing is left at frequency 0.
    const double windowSum = (static_cast<double>(count) - 1) / 2;
    std::vector<double> samples(count);
    double mean = 0;
    for (std::size_t i = 0; i < count; ++i) {
        samples[i] = (1 - std::cos(std::numbers::pi * static_cast<double>(i) / windowSum)) / 2;
        mean += samples[i] * (values[i] - values[0]) / windowSum;
    }
    for (std::size_t i = 0; i < count; ++i)
        samples[i] *= values[i] - values[0] - mean;
    samples.resize(std::bit_ceil(count) * zeroPadding);

    const double binWidth = 2 * std::numbers::pi / (spacing * static_cast<double>(samples.size()));
    Spectrum spectrum;
    for (const Complex bin : fourierTransform(samples)) {
        spectrum.omega.push_back(binWidth * static_cast<double>(spectrum.omega.size()));
        spectrum.amplitude.push_back(2 * std::abs(bin) / windowSum);
    }
    return spectrum;
}

} // namespace

SpectrumAnalyser::SpectrumAnalyser(double spacing, std::size_t count)
    : spacing_(spacing), stride_(1 + count / mostSamples),
      filter_(stride_ > 1 ? lowPassFilter(stride_) : std::vector<double>()) {}

void SpectrumAnalyser::add(double sample) {
    if (const std::size_t kept = std::max(mostSamples, filter_.size()); latest_.size() == 2 * kept)
        latest_.erase(latest_.begin(), latest_.begin() + static_cast<std::ptrdiff_t>(kept));
    latest_.push_back(sample);
    if (++added_ % stride_ == 0 && stride_ > 1 && added_ >= filter_.size())
        thinned_.push_back(std::inner_product(filter_.begin(), filter_.end(), latest_.rbegin(), 0.0));
}

Spectrum SpectrumAnalyser::spectrum() const {
    const Spectrum fine =
        hannSpectrum(std::span(latest_).last(std::min(latest_.size(), mostSamples)), spacing_);
    if (stride_ == 1 || added_ <= mostSamples || fine.omega.empty())
        return fine;
    const double thinnedSpacing = spacing_ * static_cast<double>(stride_);
    Spectrum joined = hannSpectrum(thinned_, thinnedSpacing);
    const double seam = cleanBand * std::numbers::pi / thinnedSpacing;
    joined.omega.erase(std::ranges::lower_bound(joined.omega, seam), joined.omega.end());
    joined.amplitude.resize(joined.omega.size());
    const auto first = std::ranges::lower_bound(fine.omega, seam) - fine.omega.begin();
    joined.omega.insert(joined.omega.end(), fine.omega.begin() + first, fine.omega.end());
    joined.amplitude.insert(joined.amplitude.end(), fine.amplitude.begin() + first, fine.amplitude.end());
    return joined;
}

Spectrum spectrumOf(std::span<const double> times, std::span<const double> values) {
    if (times.size() < 16 || !(times.back() > times.front()))
        return {};
    SpectrumAnalyser analyser((times.back() - times.front()) / static_cast<double>(times.size() - 1),
                              times.size());
    for (const double sample :
         resampledAt(times, values, evenTimes(times.front(), times.back(), times.size())))
        analyser.add(sample);
    return analyser.spectrum();
}

std::vector<double> evenTimes(double first, double last, std::size_t count) {
    std::vector<double> times(count);
    for (std::size_t i = 0; i < count; ++i)
        times[i] = std::lerp(first, last, static_cast<double>(i) / static_cast<double>(count - 1));
    return times;
}

std::vector<double> resampledAt(std::span<const double> times, std::span<const double> values,
                                std::span<const double> wanted) {
    std::vector<double> samples;
    samples.reserve(wanted.size());
    std::size_t next = 1;
    for (const double time : wanted) {
        while (next + 1 < times.size() && times[next] < time)
            ++next;
        const double gap = times[next] - times[next - 1];
        samples.push_back(
            std::lerp(values[next - 1], values[next], gap > 0 ? (time - times[next - 1]) / gap : 1));
    }
    return samples;
}

std::vector<SpectralPeak> peaksOf(const Spectrum& spectrum, std::size_t maxCount) {
    constexpr double sideLobeLevel = 0.04; // Hann's highest is 0.027.
    const std::vector<double>& amplitude = spectrum.amplitude;
    const double floor = sideLobeLevel * largestMagnitude(amplitude);
    std::vector<SpectralPeak> peaks;
    for (std::size_t i = 1; i + 1 < amplitude.size(); ++i) {
        const double left = amplitude[i - 1];
        const double right = amplitude[i + 1];
        if (amplitude[i] <= std::max(floor, left) || amplitude[i] < right)
            continue;
        const double shift = (right - left) / (2 * (2 * amplitude[i] - left - right)); // A parabola's vertex.
        peaks.push_back({spectrum.omega[i] + shift * (spectrum.omega[i + 1] - spectrum.omega[i]),
                         amplitude[i] + (right - left) * shift / 4});
    }
    std::ranges::sort(peaks, std::greater(), &SpectralPeak::amplitude);
    peaks.resize(std::min(peaks.size(), maxCount));
    return peaks;
}

} // namespace oscilla
