#pragma once

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/linear/phase/zero_contour.h"
#include "core/analysis/linear/stability/stability_analyser.h"

namespace oscilla {

/// The flow of a two-state model, with its controller if it has one. A signal that varies in time is
/// taken at rest: a step at its final value, a waveform at its offset, an expression at 0.
class PhaseField {
public:
    /// Throws InputError unless the model has two states.
    explicit PhaseField(const Setup& setup);
    /// Takes on another setup. For one of the same shape, only values change.
    void update(const Setup& setup);

    /// Whether the setup's motion follows this field exactly, because nothing varies in time.
    bool isExact() const { return !driven_; }

    std::array<double, 2> ratesAt(std::array<double, 2> state);

    /// The isolated equilibria inside the box with these corners. Where the drive changes the slopes at
    /// one, its verdict takes that in.
    std::vector<JudgedEquilibrium> equilibriaWithin(std::array<double, 2> low, std::array<double, 2> high);

private:
    Setup setup_;
    Lineariser lineariser_;
    Setup folded_;
    std::optional<StabilityAnalyser> driven_; ///< Of folded_, unless the field is exact.
    OperatingPoint point_;
};

} // namespace oscilla
