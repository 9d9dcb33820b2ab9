#pragma once

#include "core/analysis/linear/equilibrium/path_following.h"
#include "core/analysis/sweep/stability/stability_outcome.h"
#include "core/analysis/sweep/sweep_plan.h"
#include "core/base/progress.h"

#include <map>

namespace oscilla {

/// One equilibrium over all the points of a sweep: the one that analyses take at the first point. It is
/// followed over a coarse lattice of the points once, and from there to any other on demand. So what a point
/// gets does not depend on which others are asked for, nor in what order.
class FollowedEquilibrium {
public:
    /// Both must outlive this.
    FollowedEquilibrium(const Setup& setup, const SweepPlan& plan, const Progress& progress);

    /// False where there is no choice of equilibrium: the model names its point, or is linear.
    bool isNeeded() const { return needed_; }
    /// Whether it was found anywhere.
    bool exists() const { return !nodes_.empty(); }
    const EquilibriumTrail& trail() const { return trail_; }

    /// The lineariser must have this point's values. Any thread may call this.
    std::optional<OperatingPoint> at(std::size_t point, Lineariser& lineariser) const;

private:
    struct LatticeNode {
        OperatingPoint point;
        std::optional<Foothold> foothold; ///< None if nothing can be followed from here.
    };

    std::vector<std::size_t> latticePoints() const;
    std::vector<std::size_t> neighboursOf(std::size_t point) const;
    std::size_t pointWith(std::span<const std::size_t> indices) const;
    bool spreadFrom(std::size_t first, Lineariser& lineariser, const Progress& progress);
    std::string placeText(const Model& model, std::span<const double> parameters) const;

    const Setup& setup_;
    const SweepPlan& plan_;
    bool needed_ = false;
    std::vector<std::size_t> spacings_; ///< Of the lattice along each axis, which also has the last index.
    std::vector<bool> structural_;      ///< Along such an axis each point has a model of its own.
    std::map<std::size_t, LatticeNode> nodes_;
    EquilibriumTrail trail_;
};

} // namespace oscilla
