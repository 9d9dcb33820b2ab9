#pragma once

#include "core/eval/evaluator.h"
#include "core/simulation/compile/driven_model.h"
#include "core/simulation/run/guard_search.h"

namespace oscilla {

/// The switches and corners of time alone that no formula times, as in if(sin(20 t) > 0.999, 1, 0). They are
/// searched for ahead of the run, so that a step ends at each. Copies own their workspace.
class TimeSwitches final : GuardSearch::Source {
public:
    TimeSwitches() = default;
    TimeSwitches(DrivenModel& driven, std::span<const Expr> roots, Engine engine);

    void setParameters(std::span<const double> parameters);
    /// The first one between the two times, or else `limit`. A search that has gone a long way in vain gives
    /// the time that it has reached. `scale` is a short time, such as that between two rows.
    double next(double time, double limit, double scale);

private:
    std::span<const double> guardsAt(double time) override;
    std::span<const Interval> guardsOver(double from, double to) override;
    bool muteRounding(double scale);

    Evaluator reader_, sizeReader_;
    IntervalEvaluator bounds_;
    GuardSearch search_;
    std::vector<double> parameters_, readings_, sizes_;
    std::vector<char> isMuted_;
    int readingCount_ = 0;
};

} // namespace oscilla
