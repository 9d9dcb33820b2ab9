#pragma once

#include "core/eval/evaluator.h"

namespace oscilla {

struct SeriesPlan;

/// The Taylor coefficients of a solution, up to one order. A small model's recurrences are written out as
/// expressions and compiled; a large one's run in loops. Copies share the code and own their workspace.
class SeriesEvaluator {
public:
    /// Beyond this many operations, straight code outgrows the cache and takes too long to compile.
    static constexpr std::size_t largestWrittenOut = 40'000;

    /// `rates` are those of the states, then the rate of work.
    SeriesEvaluator(Graph graph, std::span<const Expr> rates, int order, Engine engine = Engine::Fastest,
                    std::size_t mostWrittenOut = largestWrittenOut);

    int order() const { return order_; }
    /// The states, the work, and the margins of SeriesPlan.
    std::size_t width() const { return width_; }
    /// How many evaluations of the rates, each with its share of a method's sums, take as many operations.
    int cost() const { return cost_; }

    void setParameters(std::span<const double> parameters) { code_.setParameters(parameters); }
    /// Writes `width()` coefficients for each order from 0 up. The work starts at 0.
    void expand(double time, std::span<const double> states, std::span<double> table);

private:
    int order_;
    std::size_t integralCount_;
    std::size_t width_ = 0;
    int cost_ = 1;
    Evaluator code_;                         ///< Of the whole table, or of the plan's values.
    std::shared_ptr<const SeriesPlan> plan_; ///< Null once it is written out.
    std::vector<double> values_, rows_;
};

} // namespace oscilla
