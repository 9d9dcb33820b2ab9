#pragma once

#include "core/analysis/branches/following/arc.h"

namespace oscilla {

/// A number that varies along a branch, and counts as above 0 beyond its margin.
struct BranchTest {
    std::function<double(const Solution&)> of;
    double margin = 0;

    bool isAbove(const Solution& solution) const { return of(solution) > margin; }
};

struct ArcRoot {
    Solution solution;      ///< At the root, or rather just on the side where the test is above 0.
    Solution before, after; ///< Close by, on either side.
    double share = 0;       ///< Roughly.
    double uncertainty = 0; ///< Of the value.
    bool isJump = false;    ///< The test leaps across 0, as poles do at a corner of the equations.
};

/// Where the test changes between two solutions. An orbit's is found on finer meshes until it stays put.
ArcRoot rootBetween(SolutionFamily& family, const Solution& a, const Solution& b, const BranchTest& test);

/// A change of the value that is at the promised accuracy.
double promisedAccuracy(const SolutionFamily& family, double value);

} // namespace oscilla
