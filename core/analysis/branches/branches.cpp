#include "core/analysis/branches/branches.h"

#include "core/analysis/branches/branch_follower.h"
#include "core/analysis/branches/equations/held_inputs.h"

#include <algorithm>

namespace oscilla {
namespace {

/// Whether some branch ends at this value, on a point that suits.
bool reachesValue(const BranchDiagram& diagram, double value, bool mustBeStable) {
    const auto suits = [&](const BranchPoint& point) {
        return point.value == value && (point.isStable || !mustBeStable);
    };
    return std::ranges::any_of(diagram.branches, [&](const Branch& branch) {
        return suits(branch.points.front()) || suits(branch.points.back());
    });
}

BranchDiagram joinedDiagrams(BranchDiagram first, BranchDiagram second) {
    for (Branch& branch : second.branches)
        if (branch.origin)
            *branch.origin += first.special.size();
    for (SpecialPoint& special : second.special)
        special.branch += first.branches.size();
    std::ranges::move(second.branches, std::back_inserter(first.branches));
    std::ranges::move(second.special, std::back_inserter(first.special));
    std::ranges::move(second.doubts, std::back_inserter(first.doubts));
    if (first.backbones.empty())
        first.backbones = std::move(second.backbones);
    return first;
}

} // namespace

BranchDiagram followBranches(const Setup& setup, const BranchPlan& plan, const Progress& progress,
                             const std::function<void(const BranchDiagram&)>& preview) {
    if (!plan.triesBothEnds)
        return followFromFirstValue(setup, plan, progress, preview);
    std::optional<BranchDiagram> diagram;
    std::exception_ptr failure;
    try {
        diagram = followFromFirstValue(setup, plan, progress, preview);
    } catch (const MathError&) {
        failure = std::current_exception();
    }
    BranchPlan turned = plan;
    std::swap(turned.from, turned.to);
    const auto addFrom = [&](const BranchPlan& further) {
        try {
            BranchDiagram other = followFromFirstValue(setup, further, {progress.stop});
            // Under a drive that the equilibria leave out, an orbit is of other equations.
            if (diagram && diagram->setup.blocks.size() != other.setup.blocks.size())
                return false;
            diagram = diagram ? joinedDiagrams(std::move(*diagram), std::move(other)) : other;
            return true;
        } catch (const MathError&) {  // There need be nothing at that end,
        } catch (const InputError&) { // and orbits have limits that equilibria lack.
        }
        return false;
    };
    if (!diagram || !reachesValue(*diagram, plan.to, false))
        addFrom(turned);
    if (!diagram)
        std::rethrow_exception(failure);
    // What runs settle on at an end may be a cycle that no branch leads to, as Van der Pol's and Rössler's.
    for (BranchPlan further : {plan, turned}) {
        further.orbit = true;
        if (!diagram->plan.orbit && plan.depth > 0 && !reachesValue(*diagram, further.from, true) &&
            addFrom(further))
            break;
    }
    return std::move(*diagram);
}

Setup setupToSweep(const BranchDiagram& diagram) {
    Setup setup = diagram.setup;
    const std::vector<double> start = initialState(setup);
    if (start != diagram.branches.front().points.front().state || !setup.model->reactions.empty())
        return setup;
    for (std::size_t i = 0; i < start.size(); ++i) {
        double reach = 0;
        for (const Branch& branch : diagram.branches)
            for (const BranchPoint& point : branch.points)
                reach = std::max(reach, std::abs(point.high[i] - start[i]));
        setup.initial[i] = start[i] + 1e-3 * reach;
    }
    return setup;
}

Setup setupOn(const BranchPoint& point, const BranchDiagram& diagram, Setup present) {
    Setup own = diagram.setup;
    setValue(own, diagram.valueName, point.value);
    own = withConstantSignals(std::move(own));
    present.parameters = own.parameters;
    present.inputs = own.inputs;
    present.controller = own.controller;
    present.initial.assign(point.state.begin(), point.state.begin() + std::ssize(own.initial));
    return present;
}

} // namespace oscilla
