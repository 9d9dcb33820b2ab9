#pragma once

#include "core/analysis/sweep/sweep_plan.h"
#include "core/simulation/setup.h"

#include <functional>

namespace oscilla {

/// What one point of a sweep gave.
struct PointResult {
    enum class Status { Waiting, Done, BlownUp };

    Status status = Status::Waiting;
    std::vector<double> measures; ///< As in the plan. Those of a run that blew up are NaN.
    std::vector<double> samples;  ///< Of the section: the time and the kept columns of each.
    std::vector<double> start;    ///< The state that a neighbour handed on, if one did.
};

struct SweepResult {
    Setup setup; ///< Before the swept values are set.
    SweepPlan plan;
    std::size_t firstPoint = 0;
    /// For each of the plan's passes, the shard's points in order.
    std::vector<std::vector<PointResult>> passes;

    std::size_t count(PointResult::Status status) const;
};

/// The setup with the values of a point.
Setup setupAt(Setup setup, const SweepPlan& plan, std::size_t point);

/// The CSV header: any direction, the varied names, the measures, then `t` and the columns of a section.
std::string sweepHeader(const SweepResult& result);

/// Hands over the CSV rows of each point: one, or one a sample. Each begins with `prefix`.
void sweepRows(const SweepResult& result, std::string_view prefix,
               const std::function<void(std::string_view)>& take);

} // namespace oscilla
