#pragma once

#include "core/simulation/compile/model_system.h"
#include "core/simulation/frame.h"

namespace oscilla {

/// The energy account of one lane. All that the true dynamics, a hand or a slider add is work, so what
/// remains of energy - energy(0) - work is the integrator's error.
class Ledger {
public:
    /// Starts the error from zero at this point: the states, then the work. The scale is kept.
    void open(ModelSystem& system, double time, std::span<const double> point);
    void noteWork(double work) { largestWork_ = std::max(largestWork_, std::abs(work)); }

    /// True when the scale is the largest kinetic energy, so that every row has to be read.
    bool readsEveryRow() const { return openedAtZero_; }
    void noteKinetic(double kinetic) { largestKinetic_ = std::max(largestKinetic_, std::abs(kinetic)); }

    LedgerReading read(const ModelSystem::Observation& observation, double work) const;

private:
    double openingEnergy_ = 0;
    double openingWork_ = 0;
    double energyScale_ = 0;
    double largestWork_ = 0;
    double largestKinetic_ = 0;
    bool openedAtZero_ = false;
};

} // namespace oscilla
