#pragma once

#include "core/expr/graph.h"

#include <memory>

namespace oscilla {

struct Tape;

/// Evaluates some nodes of a graph, many times. It keeps no reference to the graph. Copies share the
/// compiled tape and own their workspace, so give each thread its own. Evaluating allocates nothing.
class Evaluator {
public:
    Evaluator() = default;
    Evaluator(const Graph& graph, std::span<const Expr> roots);

    /// Does all the work that depends on parameters alone. Call it before the first evaluation.
    void setParameters(std::span<const double> parameters);

    /// Writes one result a root.
    void evaluate(double time, std::span<const double> states, std::span<const double> inputs,
                  std::span<double> results);

private:
    std::shared_ptr<const Tape> tape_;
    std::vector<double> registers_;
};

/// One evaluation, for work outside a loop.
std::vector<double> evaluateOnce(const Graph& graph, std::span<const Expr> roots,
                                 std::span<const double> parameters, double time = 0,
                                 std::span<const double> states = {}, std::span<const double> inputs = {});

} // namespace oscilla
