#pragma once

#include "core/analysis/branches/families/solution_family.h"

namespace oscilla {

/// A solution of a branch, which may be a special one.
struct MarkedSolution {
    Solution solution;
    std::optional<SpecialPoint> special;
    bool isMultiple = false; ///< Several modes cross there at once.
    bool isCorner = false;   ///< Stability changes by a leap, at a corner of the equations.
};

/// The solutions, with the special points between them located and put in their places.
std::vector<MarkedSolution> withSpecialPoints(SolutionFamily& family, std::vector<Solution> solutions);

struct NearbySpecial {
    MarkedSolution marked;
    std::vector<Solution> sides; ///< Before it and after it on its branch.
};

/// The special point of this kind on the branch that passes close to a guess, along its tangent.
std::optional<NearbySpecial> specialPointNear(SolutionFamily& family, const Solution& guess,
                                              SpecialPoint::Kind kind);

} // namespace oscilla
