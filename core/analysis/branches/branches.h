#pragma once

#include "core/analysis/branches/branch_diagram.h"
#include "core/base/progress.h"

namespace oscilla {

/// Follows an equilibrium or a periodic orbit as one value changes, round its folds and through its unstable
/// parts, and then the branches that are born on it. A branch that is lost keeps what was found, and says
/// why. Throws InputError for a bad plan or a model that is not smooth, and MathError if there is nothing to
/// start from. `preview`, if given, is shown the diagram after each branch.
BranchDiagram followBranches(const Setup& setup, const BranchPlan& plan, const Progress& progress = {},
                             const std::function<void(const BranchDiagram&)>& preview = {});

/// The diagram's setup, but a little off an equilibrium that it starts on, which a run would never leave.
Setup setupToSweep(const BranchDiagram& diagram);

/// The setup whose run starts on a point of the diagram: `present`, with the point's value, state and inputs.
Setup setupOn(const BranchPoint& point, const BranchDiagram& diagram, Setup present);

} // namespace oscilla
