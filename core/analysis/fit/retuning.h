#pragma once

#include "core/analysis/fit/unknowns.h"
#include "core/base/progress.h"

namespace oscilla {

/// The problem as it stands, and with its free parameters changed so that a mode of the model lies at the
/// peak of the data's spectrum. The likeliest comes first. A model that is far too fast for the data, and so
/// too slow to follow, is left out where a retuned one stands for it.
///
/// Retuning multiplies all poles by one factor, as far as the free parameters can. That changes the model's
/// unit of time, and keeps its damping ratios and the ratios of its frequencies.
std::vector<FitProblem> retunedProblems(const FitProblem& problem, std::span<const SignalShape> shapes,
                                        const Progress& progress);

} // namespace oscilla
