#pragma once

#include "core/simulation/run/run.h"

#include <functional>

namespace oscilla {

/// Whether one of the first samples of noise, a recording or a table lies inside a step.
bool straddlesSamples(const ModelSystem& system, const TimeGrid& grid);

/// The time in which a fixed-step run went from near the true solution to far from it.
struct Parting {
    double from = 0;
    double to = 0;
    const std::vector<double>& states; ///< The run's at `from`.
    std::function<Run()> startTruth;   ///< Gives a true solution that starts from those.
};

/// What the motion meets then that the grid's step can't follow, as a clause that begins with a comma. Empty
/// if nothing is found.
std::string departureCause(const ModelSystem& system, const TimeGrid& grid, const Parting& parting);

} // namespace oscilla
