#pragma once

#include "core/analysis/fit/fit_problem.h"
#include "core/base/progress.h"

namespace oscilla {

/// One match, ready to draw: in the units and on the clock of the data, with a few thousand points at most.
struct MatchOverlay {
    Samples shown;                 ///< Of a long recording, the extremes of each short stretch.
    std::vector<double> residuals; ///< Data less model, for the shown samples that the model reaches.
    Samples curve;                 ///< The model, named by its expression.
};

struct Overlay {
    std::vector<MatchOverlay> matches;
    std::string failure; ///< Why the curves end early; empty when they do not.
};

/// The model as it stands beside the data. Throws InputError for an expression that it can't give.
Overlay overlayOf(const FitProblem& problem, const Progress& progress = {});

/// At most `most` samples, which keep the outline of them all.
Samples outlineOf(const Samples& samples, std::size_t most);

} // namespace oscilla
