#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// One measured quantity. All numbers are finite.
struct Samples {
    std::string name;
    std::string unit;
    std::vector<double> times; ///< Ascending on the recording's clock, evenly or not.
    std::vector<double> values;
};

/// Holds samples against the model: sample ≈ scale × expression + offset.
struct Match {
    std::string expression; ///< A column of the model, or any expression of its names, der(v) included.
    std::shared_ptr<const Samples> samples;
    double offset = 0;
    double scale = 1;
    bool freeOffset = false;
    bool freeScale = false;
    bool unconverted = false; ///< The samples have a unit that the scale does not turn the model's into.
};

/// A plain value, cheap to copy and safe to hand to another thread.
struct FitProblem {
    Setup setup;
    std::vector<Match> matches;
    double start = 0;              ///< When the model starts, on the recording's clock. No sample is earlier.
    std::vector<std::string> free; ///< Parameters, initial states and settings of signals.
};

} // namespace oscilla
