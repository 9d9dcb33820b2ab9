#pragma once

#include "core/analysis/linear/linearisation.h"

namespace oscilla {

/// An equilibrium, with the parameters at which it rests.
struct Foothold {
    std::vector<double> parameters;
    OperatingPoint point;
};

/// How far an equilibrium was followed.
struct FollowedPath {
    std::optional<OperatingPoint> end; ///< At the parameters that were asked for, if it got there.
    /// The last place from which the way on is plain. It is short of the end where that is a fold or a
    /// crossing of branches.
    Foothold foothold;
    double fraction = 0; ///< Of the way, up to the foothold.
};

/// Follows an equilibrium while the parameters move along a line to the lineariser's own. It goes straight
/// through a crossing with another branch, and stops where its own branch turns back or ends.
FollowedPath followEquilibrium(Lineariser& lineariser, const Foothold& start);

} // namespace oscilla
