#pragma once

#include "core/analysis/linear/stability/stability_analyser.h"
#include "core/analysis/sweep/stability/followed_equilibrium.h"
#include "core/analysis/sweep/sweep_result.h"

namespace oscilla {

/// The measure `stability`, and one thread's workspace for it.
class StabilityMeasure {
public:
    /// Both must outlive this.
    StabilityMeasure(const SweepPlan& plan, const FollowedEquilibrium& equilibrium)
        : plan_(plan), equilibrium_(equilibrium) {}

    /// Writes the measure and its outcome into the result. The setup is the point's.
    void take(std::size_t point, const Setup& setup, PointResult& result);

private:
    std::optional<OperatingPoint> placeOf(std::size_t point, const Setup& setup);

    const SweepPlan& plan_;
    const FollowedEquilibrium& equilibrium_;
    std::optional<StabilityAnalyser> analyser_;
};

/// The measure `closed-stability`: the growth rate of the setup's loop about its own equilibrium.
void takeClosedStability(const SweepPlan& plan, const Setup& setup, PointResult& result);

/// Something that a reader of the measure must know.
struct StabilityCaveat {
    std::string brief; ///< For a chart's small print.
    std::string sentence;
};

std::vector<StabilityCaveat> stabilityCaveats(const SweepResult& result);

std::size_t countOutcomes(const SweepResult& result, StabilityOutcome::Kind kind);

} // namespace oscilla
