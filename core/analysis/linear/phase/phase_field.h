#pragma once

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/linear/phase/zero_contour.h"
#include "core/analysis/linear/stability/stability_analyser.h"

namespace oscilla {

/// A model whose equations hold the signals and the controller in place of the inputs. Contacts are open,
/// friction slides and events are left out. With `reversed` its time runs backward from 0.
Setup withInputsFoldedIn(const Setup& setup, bool reversed = false);

/// Marks each of the two states in which the equations repeat after a whole turn, controller and all.
std::array<bool, 2> anglesOfPlane(const Setup& setup);

/// The flow of a two-state model, with its controller if it has one. A signal that varies in time is
/// taken at rest: a step at its final value, a waveform at its offset, an expression at 0.
class PhaseField {
public:
    /// Throws InputError unless the setup has a phase plane.
    explicit PhaseField(const Setup& setup);

    /// Whether the setup's motion follows this field exactly, because nothing varies in time.
    bool isExact() const { return !driven_; }
    /// Whether the equations themselves hold the time, which the field takes as 0.
    bool isFrozen() const;
    /// The setup with its signals at rest. Its own equations may still hold the time.
    const Setup& undriven() const { return undriven_; }

    /// The least gap of the model's contacts, which is below 0 behind a wall; infinity without any.
    double gapAt(PlanePoint state);
    // Both give NaN behind a wall.
    PlanePoint ratesAt(PlanePoint state);
    double energyAt(PlanePoint state);
    Matrix slopesAt(PlanePoint state) { return lineariser_.stateMatrix({{state[0], state[1]}, {}}); }
    /// Whether a motion can go straight from one point to the other, with no wall or event to stop it.
    bool allowsMove(PlanePoint from, PlanePoint to);

    /// The isolated equilibria inside the box with these corners. Where the drive changes the slopes at
    /// one, its verdict takes that in.
    std::vector<JudgedEquilibrium> equilibriaWithin(PlanePoint low, PlanePoint high);

private:
    std::span<const double> read(PlanePoint state);
    std::vector<PlanePoint> newtonStartsWithin(const PlaneBox& box);

    Setup undriven_;
    Lineariser lineariser_;
    std::optional<StabilityAnalyser> driven_; ///< Unless the field is exact.
    Evaluator reader_; ///< The rates, the energy, the least gap, and then the events' conditions.
    std::vector<double> readings_;
};

} // namespace oscilla
