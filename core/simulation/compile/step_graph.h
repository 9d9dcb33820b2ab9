#pragma once

#include "core/expr/graph.h"
#include "core/integrators/tableau.h"

namespace oscilla {

/// The inputs of a step's expressions, whose time is the start of the step.
enum StepInput { stepEnd, stepLength };

struct StepExprs {
    std::vector<Expr> state;
    Expr work{}; ///< Done in this step.
};

/// One explicit Runge-Kutta step of x' = rates as expressions, which round exactly as ExplicitRungeKutta
/// does. The rates hold no inputs.
StepExprs explicitStep(Graph& graph, std::span<const Expr> rates, Expr power, const Tableau& tableau);

/// An attempt of an embedded pair, which rounds exactly as EmbeddedPair does. Its states are the model's and
/// then the work; its inputs the step, the time of each later stage, and the first slope. The expressions are
/// the later slopes, the end of the step, and the error. A slope is the rates and then the power.
std::vector<Expr> embeddedAttempt(Graph& graph, std::span<const Expr> rates, Expr power,
                                  const Tableau& tableau);

/// The number of operations that such a step would take, roughly.
std::size_t explicitStepSize(const Graph& graph, std::span<const Expr> rates, const Tableau& tableau);

} // namespace oscilla
