#pragma once

#include "core/eval/evaluator.h"
#include "core/integrators/tableau.h"
#include "core/simulation/compile/driven_model.h"

namespace oscilla {

/// The inputs of a step's expressions, whose time is the start of the step.
enum StepInput { stepEnd, stepLength };

/// One explicit Runge-Kutta step of x' = rates as expressions, which round exactly as ExplicitRungeKutta
/// does: the next states, then the work done. The rates hold no inputs.
std::vector<Expr> explicitStep(Graph& graph, std::span<const Expr> rates, Expr power, const Tableau& tableau);

/// An explicit method's step, or an attempt of an embedded pair, which rounds exactly as EmbeddedPair does.
/// An attempt's states are the model's and then the work; its inputs the step, the time of each later stage,
/// and the first slope. Its results are the later slopes, the end of the step, and the error. A slope is the
/// rates and then the power. Nothing for a model so large that this would gain nothing.
std::optional<Evaluator> compileStages(const DrivenModel& driven, const Tableau& tableau);

/// The number of operations that such a step would take, roughly.
std::size_t explicitStepSize(const Graph& graph, std::span<const Expr> rates, const Tableau& tableau);

} // namespace oscilla
