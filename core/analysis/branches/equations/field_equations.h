#pragma once

#include "core/analysis/branches/branch_plan.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// x' = f(t, x, p), with every value but p folded in. In the graph p is one more state, after the x, so that
/// its derivatives come with theirs. Where there is a drive, time counts its periods, and the rates are per
/// period.
struct FieldEquations {
    Graph graph;
    std::vector<Expr> rates;
    std::optional<Expr> period; ///< Of the drive, in terms of p.
    Expr observed = Graph::zero;
    bool repeats = true; ///< False if the rates hold time, and have no period over the whole range.

    bool holdsValue() const;
    bool isLinear() const;
};

/// The plan's name must be one of setValue(). `near` is any state at which the rates are finite.
/// Throws InputError if the equations have no derivative by that value, or the measure no meaning here.
FieldEquations fieldEquations(const Setup& setup, const BranchPlan& plan, std::span<const double> near);

/// A state a little way from this one, in no special position.
std::vector<double> unevenlyMoved(std::span<const double> state, int seed = 1);

} // namespace oscilla
