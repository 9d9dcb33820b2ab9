#pragma once

#include "core/expr/parser.h"
#include "core/simulation/compile/driven_model.h"

// The one definition of what can be observed of a run, for rows, sweeps, fits and comparisons alike.
namespace oscilla {

/// What a run keeps track of beside its states. In expressions these are inputs, after the model's and its
/// forces.
enum class Tracked { Work, EnergyError, StepSize, StateError, Count };

inline std::size_t trackedIndex(const DrivenModel& driven, Tracked quantity) {
    return driven.inputs.size() + driven.forces.size() + static_cast<std::size_t>(quantity);
}

inline Expr tracked(DrivenModel& driven, Tracked quantity) {
    return driven.graph.input(trackedIndex(driven, quantity));
}

/// Whether a guard or a probe holds the quantity.
bool observes(const DrivenModel& driven, Tracked quantity);

/// In the order of Columns::all.
std::vector<Expr> columnExprs(const Model& model, DrivenModel& driven);

/// The model's own names, and then the columns.
Scope observableScope(const Model& model, DrivenModel& driven);

} // namespace oscilla
