#pragma once

#include "core/analysis/branches/branches.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

#include <numbers>

namespace oscilla::test {

using SpecialKind = SpecialPoint::Kind;

inline Setup equationsOf(const std::string& parameters, const std::string& states,
                         const std::string& equations) {
    return setupOfText("parameters = { " + parameters + " }\nstates = { " + states + " }\nequations = { " +
                       equations + " }\n");
}

inline Setup hardeningSpring() {
    return equationsOf("w = 1", "x = 0, v = 0", R"-(x = "v", v = "0.5*cos(w*t) - 0.2*v - x - x^3")-");
}

/// A letter for each stretch of a branch: "SuS" is stable, unstable and stable again.
inline std::string stabilityAlong(const Branch& branch) {
    std::string letters;
    for (const BranchPoint& point : branch.points)
        if (const char letter = point.isStable ? 'S' : 'u'; !letters.ends_with(letter))
            letters += letter;
    return letters;
}

/// Fails unless these are all the special points, in order, and nothing is in doubt.
inline void requireSpecialPoints(const BranchDiagram& diagram,
                                 const std::vector<std::pair<SpecialKind, double>>& expected,
                                 double tolerance = 1e-9) {
    REQUIRE(diagram.special.size() == expected.size());
    for (std::size_t k = 0; k < expected.size(); ++k) {
        CAPTURE(k);
        REQUIRE(idOf(diagram.special[k].kind) == idOf(expected[k].first));
        COMPARE_NEAR(diagram.special[k].point.value, expected[k].second, tolerance);
    }
    REQUIRE(warningsOf(diagram) == std::vector<std::string>());
}

} // namespace oscilla::test
