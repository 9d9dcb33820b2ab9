#pragma once

#include <span>
#include <vector>

namespace oscilla {

/// Scaled so that a sine of amplitude a gives a peak of height a.
struct Spectrum {
    std::vector<double> omega;
    std::vector<double> amplitude;
};

/// Of samples at ascending times, evenly spaced or not: resampled, less their mean, under a Hann window.
/// Empty for fewer than 16 samples, or if one is not finite.
Spectrum spectrumOf(std::span<const double> times, std::span<const double> values);

struct SpectralPeak {
    double omega = 0;
    double amplitude = 0;
};

/// The highest peaks, in descending order, placed between the bins. The window's side lobes are left out.
std::vector<SpectralPeak> peaksOf(const Spectrum& spectrum, std::size_t maxCount);

} // namespace oscilla
