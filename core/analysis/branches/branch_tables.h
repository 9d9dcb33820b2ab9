#pragma once

#include "core/analysis/branches/branch_diagram.h"

namespace oscilla {

/// A row a point: `branch`, the value, `stable`, then the states if any branch is of equilibria, then
/// `period` and each state's extremes if any is of orbits.
std::string branchCsv(const BranchDiagram& diagram);

/// An object with `branches` and `special`. Branches count from 1.
std::string branchJson(const BranchDiagram& diagram);

/// "Supercritical Hopf point at J = 0.1101237272, with a frequency of 2.25313 rad/s."
std::string sentenceOn(const BranchDiagram& diagram, const SpecialPoint& special, int digits = 10);

} // namespace oscilla
