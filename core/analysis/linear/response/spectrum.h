#pragma once

#include <span>
#include <vector>

namespace oscilla {

/// Scaled so that a sine of amplitude a gives a peak of height a.
struct Spectrum {
    std::vector<double> omega; ///< Ascending, but not always evenly.
    std::vector<double> amplitude;
};

/// Takes any number of evenly spaced samples in bounded memory, and never aliases. Of more samples than it
/// can keep, low frequencies come from all of them, filtered and thinned, and high ones from the latest.
class SpectrumAnalyser {
public:
    static constexpr std::size_t mostSamples = 1 << 18;

    /// `count` is about how many will come.
    SpectrumAnalyser(double spacing, std::size_t count);

    void add(double sample);
    /// Of the samples less their mean, under a Hann window. Empty for fewer than 16, or if one is not finite.
    Spectrum spectrum() const;

private:
    double spacing_;
    std::size_t stride_;         ///< Of the thinned samples; 1 when there is room for all.
    std::vector<double> filter_; ///< Stops what the thinned samples could not hold.
    std::vector<double> latest_;
    std::vector<double> thinned_;
    std::size_t added_ = 0;
};

/// Of samples at ascending times, evenly spaced or not, resampled to as many even ones.
Spectrum spectrumOf(std::span<const double> times, std::span<const double> values);

std::vector<double> evenTimes(double first, double last, std::size_t count);
/// The straight lines through two or more samples, at other ascending times.
std::vector<double> resampledAt(std::span<const double> times, std::span<const double> values,
                                std::span<const double> wanted);

struct SpectralPeak {
    double omega = 0;
    double amplitude = 0;
};

/// The highest peaks, in descending order, placed between the bins. The window's side lobes are left out.
std::vector<SpectralPeak> peaksOf(const Spectrum& spectrum, std::size_t maxCount);

} // namespace oscilla
