#pragma once

#include "core/analysis/sweep/sweep_plan.h"
#include "core/simulation/columns.h"
#include "core/simulation/compile/driven_model.h"

namespace oscilla {

/// The columns that a sweep can observe: a trajectory's, and the kinetic and potential energy.
std::vector<Column> sweepColumns(const Model& model);

/// The columns of a section's samples, after the time.
std::vector<std::string> keptColumns(const SweepSection& section, const Model& model);

/// What a plan observes of a model, as expressions of the slots and of a longer state: the model's own, a
/// disturbance of it if the Lyapunov exponent is wanted, then the work and the energy error.
struct SweepEquations {
    /// Throws InputError for an unknown column.
    SweepEquations(const Setup& setup, const SweepPlan& plan);

    /// The strobe's period, or else the drive's; NaN if there is none.
    double period(std::span<const double> slotValues) const;
    /// The whole state at the start of a run.
    std::vector<double> extended(std::vector<double> state) const;

    bool hasDisturbance() const { return integratedCount > stateCount; }
    std::size_t workIndex() const { return integratedCount; }
    std::size_t errorIndex() const { return integratedCount + 1; }
    bool observes(std::size_t index) const;

    DrivenModel driven;
    std::size_t stateCount;
    std::size_t integratedCount;
    /// The column of each measure that has one; then a section's kept columns, and the one that it watches.
    std::vector<Expr> probes;
    std::vector<Expr> periods;
};

} // namespace oscilla
