#pragma once

#include "core/simulation/compile/model_system.h"
#include "core/simulation/frame.h"

namespace oscilla {

/// The energy account of one lane. All that the true dynamics, a hand or a slider add is work, so what
/// remains of energy - energy(0) - work is the integrator's error.
class Ledger {
public:
    /// Starts the error from zero at this state. The work so far, and the scale, are kept.
    void open(ModelSystem& system, double time, std::span<const double> state);

    /// The integrator adds to this; call noteWork() afterwards.
    double& work() { return work_; }
    void noteWork() { largestWork_ = std::max(largestWork_, std::abs(work_)); }
    void bookJump(double energyBefore, double energyAfter);

    /// True when the scale is the largest kinetic energy, so that every step has to be read.
    bool readsEveryStep() const { return openedAtZero_; }
    LedgerReading read(const ModelSystem::Observation& observation);

private:
    double openingEnergy_ = 0;
    double openingWork_ = 0;
    double energyScale_ = 0;
    double work_ = 0;
    double largestWork_ = 0;
    double largestKinetic_ = 0;
    bool openedAtZero_ = false;
};

} // namespace oscilla
