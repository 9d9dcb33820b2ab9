#pragma once

#include "core/analysis/linear/response/transfer_function.h"
#include "core/base/progress.h"

namespace oscilla {

/// Of a step response that settles. The first three are relative to the final value, so are absent if it is
/// 0.
struct StepMeasures {
    std::optional<double> riseTime;     ///< From 10 % to 90 %.
    std::optional<double> overshoot;    ///< In per cent.
    std::optional<double> settlingTime; ///< Within 2 % for good; also absent if that lies beyond the samples.
    double finalValue = 0;
    double peak = 0; ///< The value furthest from 0.
    double peakTime = 0;
};

/// The responses from rest to a unit step and a unit impulse, exact at the samples. The impulse that a direct
/// term d passes straight through is left out.
struct TimeResponse {
    std::vector<double> time;
    std::vector<double> step;
    std::vector<double> impulse;
    std::optional<StepMeasures> measures;
};

/// Runs until the response has settled, or else long enough to show how it swings or grows.
TimeResponse timeResponseOf(const TransferFunction& response, const Progress& progress = {});
/// The same, for one who knows the poles, and the final value if there is one.
TimeResponse timeResponseOf(const Channel& channel, std::span<const Complex> poles,
                            std::optional<double> finalValue, const Progress& progress = {});

/// How long a response with these poles, ordered by real part, should be followed.
double responseHorizon(std::span<const Complex> poles);
/// Of a response that is known only at these times, and so to within their spacing.
StepMeasures measuresOfSamples(std::span<const double> times, std::span<const double> values,
                               double finalValue);

} // namespace oscilla
