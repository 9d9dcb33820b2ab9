#include "core/analysis/linear/response/spectrum.h"

#include "core/linalg/fourier.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace oscilla {
namespace {

constexpr std::size_t maxSpectrumSamples = 1 << 14;
constexpr std::size_t zeroPadding = 4;

std::vector<double> evenlyResampled(std::span<const double> times, std::span<const double> values,
                                    std::size_t count) {
    std::vector<double> samples(count);
    std::size_t next = 1;
    for (std::size_t i = 0; i < count; ++i) {
        const double time = std::lerp(times.front(), times.back(), static_cast<double>(i) / (count - 1.0));
        while (next + 1 < times.size() && times[next] < time)
            ++next;
        const double gap = times[next] - times[next - 1];
        samples[i] = std::lerp(values[next - 1], values[next], gap > 0 ? (time - times[next - 1]) / gap : 1);
    }
    return samples;
}

} // namespace

Spectrum spectrumOf(std::span<const double> times, std::span<const double> values) {
    if (times.size() < 16 || !(times.back() > times.front()) || !std::isfinite(largestMagnitude(values)))
        return {};
    const std::size_t count = std::min(times.size(), maxSpectrumSamples);
    std::vector<double> samples = evenlyResampled(times, values, count);

    // The mean is weighted like the samples, so that nothing is left at frequency 0.
    const double windowSum = (count - 1.0) / 2;
    std::vector<double> window(count);
    double mean = 0;
    for (std::size_t i = 0; i < count; ++i) {
        window[i] = (1 - std::cos(std::numbers::pi * static_cast<double>(i) / windowSum)) / 2;
        mean += window[i] * (samples[i] - values[0]) / windowSum;
    }
    for (std::size_t i = 0; i < count; ++i)
        samples[i] = window[i] * (samples[i] - values[0] - mean);
    samples.resize(std::bit_ceil(count) * zeroPadding);

    const double spacing = (times.back() - times.front()) / (count - 1.0);
    const double binWidth = 2 * std::numbers::pi / (spacing * static_cast<double>(samples.size()));
    Spectrum spectrum;
    for (const Complex bin : fourierTransform(samples)) {
        spectrum.omega.push_back(binWidth * static_cast<double>(spectrum.omega.size()));
        spectrum.amplitude.push_back(2 * std::abs(bin) / windowSum);
    }
    return spectrum;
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
        peaks.push_back(
            {spectrum.omega[i] + shift * spectrum.omega[1], amplitude[i] + (right - left) * shift / 4});
    }
    std::ranges::sort(peaks, std::greater(), &SpectralPeak::amplitude);
    peaks.resize(std::min(peaks.size(), maxCount));
    return peaks;
}

} // namespace oscilla
