#pragma once

#include "core/simulation/compile/driven_model.h"
#include "core/simulation/compile/row_values.h"

namespace oscilla {

/// The surface on which the present modes keep the state: constraints, closed contacts, friction that sticks,
/// and switches that slide.
class Manifold {
public:
    Manifold() = default;
    Manifold(DrivenModel& driven, Engine engine);
    void load(const Model& model, const ModeSlots& modes, std::span<const double> slotValues);

    bool holdsAny() const { return !heldSpeeds_.empty() || !sliding_.empty(); }
    bool hasRedundantConstraints() const { return hasRedundantConstraints_; }

    /// Moves the state onto it. Returns a reaction that can't be held.
    std::optional<std::size_t> project(double time, std::span<double> state);
    /// See System.
    bool shake(double time, std::span<const double> start, double step, std::span<double> state,
               std::span<const StatePair> pairs);
    void rattle(double time, std::span<double> state) {
        reactions.hold(RowValues::Speeds, time, state, heldSpeeds_);
    }
    void slide(double time, std::span<double> state) {
        switches.hold(RowValues::Speeds, time, state, sliding_);
    }

    /// Notes how near this point is to one at which the held rows lose rank.
    void noteConditioning(double time, std::span<const double> state);
    double accuracyFloor() const { return accuracyFloor_; }

    RowValues reactions, switches;

private:
    std::vector<std::size_t> heldMeasures_, heldSpeeds_, sliding_;
    bool hasRedundantConstraints_ = false;
    std::vector<double> unshaken_;
    std::vector<std::size_t> conditioned_; ///< The rows of which `bestPivot_` is.
    double bestPivot_ = 0;
    double accuracyFloor_ = 0;
};

} // namespace oscilla
