#pragma once

#include "core/base/cloned.h"
#include "core/integrators/probe.h"
#include "core/integrators/stepper.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

/// What all fixed-step methods share. A step is tried aside, and kept only if it is finite. The dense output
/// is a shorter step from the same start, so it has the method's order and keeps what the method keeps.
class FixedStepper : public Stepper {
public:
    std::optional<Failure> step(System& system, const Stride& stride) final;
    void interpolate(System& system, double time, std::span<double> point) final;

private:
    /// Called before the first step after a start. Returns why the method can't run, if it can't.
    virtual std::string prepare(const System& system) = 0;
    /// Writes the next state, then the work done. Returns false if an equation could not be solved.
    virtual bool formula(Probe& probe, const Stride& stride, std::span<const double> state,
                         std::span<double> next) = 0;
    /// Takes on what another of its kind remembered as that began its last step.
    virtual void recall(const FixedStepper&) {}

    std::span<const double> statesOf(const std::vector<double>& point) const {
        return std::span(point).first(point.size() - 1);
    }
    std::optional<Failure> stepWithCare(System& system, const Stride& stride);
    std::optional<Failure> stepAsRead(System& system, const Stride& stride, const Stride& read);
    std::optional<Failure> explain(System& system, const Stride& stride, bool solved);

    double stepStart_ = 0;
    bool jumpsAtSamples_ = false;
    Cloned<Stepper> twin_; ///< Takes the shorter steps, so that they leave no trace in this one's factors.
    bool twinIsPrepared_ = false;
};

/// The stride at whose times the equations are read. Where they may jump at both ends, those move inward by
/// a few roundings, so that every stage sees the piece between.
inline Stride strideAsRead(Stride stride, bool jumpsAtSamples) {
    if (jumpsAtSamples) [[unlikely]] {
        const double margin = std::min(0x1p-47 * std::abs(stride.to), stride.step / 4);
        stride.from += margin;
        stride.to -= margin;
    }
    return stride;
}

/// The time of a stage. A stage at the end of the step falls exactly on the next row.
inline double stageTime(const Stride& stride, double node) {
    return node == 1 ? stride.to : stride.from + node * stride.step;
}

} // namespace oscilla
