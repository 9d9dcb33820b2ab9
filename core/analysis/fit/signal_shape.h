#pragma once

#include "core/analysis/fit/fit_problem.h"

namespace oscilla {

/// Rough measures of a recording, which tell the search how far to look at first.
struct SignalShape {
    double mean = 0;
    double spread = 1; ///< The standard deviation; never 0.
    double onset = 0;  ///< When the motion begins.
    double period = 0; ///< Of its first swings; a share of its length when it does not swing.
    double omega =
        0; ///< Of the highest peak of its spectrum, in rad/s; that of `period` where there is none.
    double noise = 0; ///< Too large where there are few samples a period.
};

/// One a match.
std::vector<SignalShape> shapesOf(const FitProblem& problem);

} // namespace oscilla
