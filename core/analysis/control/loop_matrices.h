#pragma once

#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/simulation/setup.h"

// A setup's controller, for use elsewhere.
namespace oscilla {

/// A and B at the set point, Ad and Bd if it is sampled, and what the design has of C, D, Q, R, K, W, V and
/// L, or a PID's gains.
std::vector<LabelledMatrix> loopMatrices(const Setup& setup);

} // namespace oscilla
