#pragma once

#include "core/analysis/linear/response/spectrum.h"

#include <optional>

namespace oscilla {

/// How the latest part of a curve differs from a reference.
struct Departure {
    double mismatch = 0;       ///< The rms of the difference, over the reference's own.
    double amplitudeRatio = 1; ///< Of the rms values about their means.
    /// Relative, of the strong tone that is furthest off, and negative when the curve lags. Given when both
    /// have the same tones at the same strength, which chaotic motions never do.
    std::optional<double> frequencyError;
};

/// The last two dozen cycles of a curve, ready to hold others against.
class ReferenceWave {
public:
    ReferenceWave(std::span<const double> times, std::span<const double> values);

    /// Nothing if either curve is too short or not finite, or if the reference does not move.
    std::optional<Departure> departureOf(std::span<const double> times, std::span<const double> values) const;

private:
    std::vector<double> times_;
    std::vector<double> values_;
    std::vector<SpectralPeak> tones_;
};

} // namespace oscilla
