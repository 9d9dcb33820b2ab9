#pragma once

#include "core/base/progress.h"
#include "core/simulation/setup.h"

namespace oscilla {

struct AccuracyPoint {
    double step = 0;  ///< Of an adaptive method, its mean.
    double error = 0; ///< The largest distance from the true solution, at four times.
    double evaluations = 0;
    double seconds = 0;
};

struct AccuracyCurve {
    std::size_t lane = 0;
    std::vector<AccuracyPoint> points; ///< From coarse to fine; runs that failed are left out.
    std::optional<double> order;       ///< The slope of the last points that are clear of rounding.
};

struct AccuracyStudy {
    double until = 0;
    std::vector<AccuracyCurve> curves;
};

enum class Refinement {
    Step,           ///< Every method at fixed steps, which shows its order.
    StepOrTolerance ///< Adaptive methods choose their steps, as they do in use.
};

/// Runs each lane ever more finely, until rounding or a limit of work is reached. The runs span about two
/// periods of the fastest mode, or eight for tolerances, so that errors have no time to saturate. Throws
/// MathError if there is no true solution over that time.
AccuracyStudy studyAccuracy(const Setup& setup, Refinement refinement, const Progress& progress = {});

} // namespace oscilla
