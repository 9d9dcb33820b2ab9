#pragma once

#include "core/analysis/branches/equations/branch_problem.h"
#include "core/analysis/branches/families/orbit_family.h"
#include "core/base/progress.h"

namespace oscilla {

/// Runs the problem's model until it nearly repeats, and returns the stable orbit that Newton's method finds
/// there. Throws MathError, with what the run does instead, if there is none.
Solution settledOrbit(BranchProblem& problem, OrbitFamily& family, const Progress& progress);

} // namespace oscilla
