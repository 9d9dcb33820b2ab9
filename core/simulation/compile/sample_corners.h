#pragma once

#include "core/eval/evaluator.h"

namespace oscilla {

/// The lookups under the roots whose argument runs in straight lines with time, as V t and mod(t, T) do, each
/// with the slope of that argument.
std::vector<std::pair<Expr, Expr>> timedLookups(Graph& graph, std::span<const Expr> roots);

/// The times at which such lookups pass their samples. Copies own their workspace.
class SampleCorners {
public:
    SampleCorners() = default;
    SampleCorners(Graph& graph, std::span<const Expr> roots);

    void setParameters(std::span<const double> parameters) { lines_.setParameters(parameters); }
    /// The first corner later than `time`, as long as the arguments keep their slopes; or infinity.
    double next(double time);

private:
    std::vector<std::shared_ptr<const Curve>> curves_;
    Evaluator lines_; ///< Each curve's argument, then its slope.
    std::vector<double> values_;
};

} // namespace oscilla
