#pragma once

#include <optional>
#include <span>
#include <vector>

// The peaks of a sampled curve, and the frequency and damping that two of them give.
namespace oscilla {

struct Extremum {
    std::size_t index = 0; ///< Of the extreme sample.
    double time = 0;       ///< Time and value are placed between the samples.
    double value = 0;
    bool isCrest = false;
};

/// Crests and troughs in turn, each more than `prominence` from its neighbours. The curve's ends are none,
/// and samples that are not finite are passed over.
std::vector<Extremum> extremaOf(std::span<const double> times, std::span<const double> values,
                                double prominence = 0);

struct Decay {
    struct Damping {
        double centre = 0;         ///< Of the oscillation; amplitudes are measured from it.
        double amplitudeRatio = 1; ///< The earlier over the later.
        double ratio = 0;          ///< ζ, from the logarithmic decrement; negative for growth.
    };

    double cycles = 0;              ///< A whole number of halves.
    double omega = 0;               ///< The damped frequency.
    std::optional<Damping> damping; ///< Takes a third extremum, to find the centre.
    bool isOneMode = false; ///< The extrema are those of one damped sine, for which all of this is exact.
};

/// Between the extrema nearest to two times. Nothing if those are one and the same.
std::optional<Decay> decayBetween(std::span<const double> times, std::span<const double> values, double from,
                                  double to, double prominence = 0);

} // namespace oscilla
