#pragma once

#include "core/eval/tape.h"

#include <limits>

namespace oscilla {

/// By default, all numbers.
struct Interval {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool holds(double value) const { return low <= value && value <= high; }
};

/// Bounds some nodes of a graph, to rounding, while the time and the states range over intervals and the
/// inputs are anything. Copies own their workspace, and evaluating allocates nothing.
class IntervalEvaluator {
public:
    IntervalEvaluator() = default;
    IntervalEvaluator(const Graph& graph, std::span<const Expr> roots);

    bool readsStates() const { return tape_ && !tape_->states.empty(); }
    /// Says that the next evaluation has other parameters than the last.
    void forgetParameters() { hasParameters_ = false; }
    /// One interval a root, which holds until the next call.
    std::span<const Interval> evaluate(std::span<const double> parameters, Interval time,
                                       std::span<const Interval> states);

private:
    std::shared_ptr<const Tape> tape_;
    bool hasParameters_ = false;
    std::vector<double> fixed_;
    std::vector<Interval> registers_, results_;
};

} // namespace oscilla
