#pragma once

#include "core/analysis/sweep/stability/stability_outcome.h"
#include "core/analysis/sweep/sweep_plan.h"
#include "core/simulation/setup.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

namespace oscilla {

/// The least and the greatest of some values.
struct Swing {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void cover(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    /// Negative while there is no value.
    double size() const { return high - low; }
};

/// What one point of a sweep gave.
struct PointResult {
    enum class Status { Waiting, Done, Failed };

    Status status = Status::Waiting;
    std::vector<double> measures; ///< As in the plan. Those of a run that failed are NaN.
    std::vector<double> samples;  ///< Of the section: the time and the kept columns of each.
    std::vector<double> start;    ///< The state that a neighbour handed on, if one did.
    std::vector<Swing> swings;    ///< Of the section's kept columns, over all the observed rows.
    std::string obstacle;         ///< What stopped a run that failed and yet did not blow up.
    StabilityOutcome stability;
};

struct SweepResult {
    Setup setup; ///< Before the swept values are set.
    SweepPlan plan;
    /// For each of the plan's passes, the number of the shard's first point, and its points in order.
    std::vector<std::size_t> firstPoints;
    std::vector<std::vector<PointResult>> passes;
    EquilibriumTrail equilibrium;

    std::optional<std::string> stepWarning; ///< If the results depend on the step.

    std::size_t count(PointResult::Status status) const;
    /// What the runs that failed did: "blew up", or "stopped" if some did not.
    std::string failureWords() const;
    /// Sentences on the runs that failed, and on the step.
    std::vector<std::string> warnings() const;
};

/// The setup with the values of a point.
Setup setupAt(Setup setup, const SweepPlan& plan, std::size_t point);

/// The CSV header: any direction, the varied names, the measures, then `t` and the columns of a section.
std::string sweepHeader(const SweepResult& result);

/// Hands over the CSV rows of each point: one, or one a sample. Each begins with `prefix`.
void sweepRows(const SweepResult& result, std::string_view prefix,
               const std::function<void(std::string_view)>& take);

} // namespace oscilla
