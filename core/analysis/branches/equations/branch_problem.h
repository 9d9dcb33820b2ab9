#pragma once

#include "core/analysis/branches/equations/varied_field.h"

namespace oscilla {

/// Orbits are collocated with dense blocks, whose cost grows with the cube of the number of states.
constexpr std::size_t maxOrbitStates = 60;

/// A setup and a plan, checked and made into smooth equations with a place to start.
struct BranchProblem {
    Setup setup;      ///< At the plan's first value, with inputs held where they would spoil a steady state.
    Setup running;    ///< The same with the signals as they are, for the run that finds an orbit.
    BranchPlan plan;  ///< With the name that setValue() knows.
    std::string name; ///< The varied value's, as the user gave it.
    VariedField field;
    std::vector<double> start;    ///< Near the equilibrium; or for an orbit, the initial state.
    std::vector<double> totalsOf; ///< The state whose conserved sums the equilibria have.
    std::vector<std::size_t> angles;
    std::vector<double> pullRates; ///< As in Tangent: those poles are not the model's.
    std::vector<std::string> notices;
};

/// Throws InputError for a bad plan or a model that has no smooth branches.
BranchProblem poseBranchProblem(const Setup& setup, const BranchPlan& plan);

} // namespace oscilla
