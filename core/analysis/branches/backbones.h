#pragma once

#include "core/analysis/branches/branch_diagram.h"
#include "core/analysis/branches/equations/branch_problem.h"
#include "core/base/progress.h"

namespace oscilla {

/// The backbones of a resonance curve: the free oscillations that grow out of each mode in the range, once
/// drive and damping are taken away. They go a little higher than `forced` does. There are none unless the
/// varied value sets the drive's frequency and nothing else, and all states are positions and their
/// velocities.
std::vector<std::vector<BranchPoint>> backbonesOf(BranchProblem& problem, const Branch& forced,
                                                  const Progress& progress);

} // namespace oscilla
