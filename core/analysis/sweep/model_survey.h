#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// What suggestions for sweeps are made from. Whatever can't be found is guessed.
struct ModelSurvey {
    explicit ModelSurvey(const Setup& setup);

    bool isDriven() const { return !frequencyName.empty(); }

    // Of the linearisation at the default point.
    double slowestOmega = 1;
    double fastestOmega = 1;
    double decayRate = 0; ///< Of the slowest mode; not above 0 unless the point is stable.
    std::vector<double> restingState;
    bool affine = false;

    // The named values that set a periodic drive; empty where there is none.
    std::string frequencyName;
    std::string amplitudeName;

    /// Parameters, first those that presets change, as the model's author found them telling; then states.
    std::vector<std::string> featured;
};

} // namespace oscilla
