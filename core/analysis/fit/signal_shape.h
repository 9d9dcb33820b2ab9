#pragma once

#include "core/analysis/fit/fit_problem.h"

namespace oscilla {

/// Rough measures of a recording, which tell the search how far to look at first.
struct SignalShape {
    double mean = 0;
    double spread = 1; ///< The standard deviation; never 0.
    double onset = 0;  ///< When the motion begins.
    double period = 0; ///< Of its first swings; a share of its length when it does not swing.
};

SignalShape shapeOf(const Samples& samples);

} // namespace oscilla
