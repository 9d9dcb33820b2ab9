#pragma once

#include "core/analysis/sweep/sweep_plan.h"
#include "core/simulation/columns.h"
#include "core/simulation/compile/model_system.h"
#include "core/simulation/occurrence.h"

namespace oscilla {

/// The columns that a sweep can observe: a trajectory's, and the kinetic and potential energy.
std::vector<Column> sweepColumns(const Model& model);

/// The columns of a section's samples, after the time.
std::vector<std::string> keptColumns(const SweepSection& section, const Model& model);

/// What a section at an event samples. Throws InputError if the model has no such thing.
Occurrence sectionOccurrence(const SweepSection& section, const Model& model);

/// A setup with the block that observes what the plan asks for. Its states are a disturbance of the model's,
/// if the Lyapunov exponent is wanted. Its probes are the column of each measure that has one, then a
/// section's kept columns, then the periods of the drive. A section is its guard or its clock.
/// Compiling it throws InputError for an unknown column.
Setup instrumented(Setup setup, const SweepPlan& plan);

/// How many of those probes are columns.
std::size_t probedColumnCount(const SweepPlan& plan, const Model& model);

/// Gives an instrumented system the values of a point. Returns the strobe's period, or else the drive's; NaN
/// if there is none, or no need of one.
double loadPoint(ModelSystem& system, const Setup& point, const SweepPlan& plan);

} // namespace oscilla
