#include "core/simulation/compile/manifold.h"

namespace oscilla {

Manifold::Manifold(DrivenModel& driven, Engine engine)
    : reactions(driven.graph, driven.reactionRows, driven.pairs, engine),
      switches(driven.graph, driven.switches.rows(), {}, engine) {}

void Manifold::load(const Model& model, const ModeSlots& modes, std::span<const double> slotValues) {
    reactions.setParameters(slotValues);
    switches.setParameters(slotValues);
    heldMeasures_.clear();
    heldSpeeds_.clear();
    sliding_.clear();
    hasRedundantConstraints_ = false;
    for (std::size_t row = 0; row < modes.reactions; ++row) {
        const auto mode = static_cast<ReactionMode>(slotValues[modes.phase(row)]);
        const Reaction::Kind kind = model.reactions[row].kind;
        if (mode == ReactionMode::Held)
            heldSpeeds_.push_back(row);
        if (mode == ReactionMode::Held && kind != Reaction::Kind::Friction)
            heldMeasures_.push_back(row);
        if (mode == ReactionMode::Redundant && kind == Reaction::Kind::Constraint)
            hasRedundantConstraints_ = true;
    }
    for (std::size_t k = 0; k < modes.switches; ++k)
        if (slotValues[modes.side(k)] == TypedSwitches::sliding)
            sliding_.push_back(k);
}

std::optional<std::size_t> Manifold::project(double time, std::span<double> state) {
    if (const auto unmet = reactions.hold(RowValues::Measures, time, state, heldMeasures_))
        return unmet;
    rattle(time, state);
    slide(time, state);
    return std::nullopt;
}

// At an angle θ from such a point the least pivot is θ² of its usual size, and rounding turns the velocity by
// ε/θ². A step across has stages that are nearer still, so it is forgiven ε/θ⁴. Nearly all of that is normal
// to the manifold, and so is projected away.
void Manifold::noteConditioning(double time, std::span<const double> state) {
    accuracyFloor_ = 0;
    if (heldMeasures_.empty())
        return;
    if (conditioned_ != heldMeasures_) {
        conditioned_ = heldMeasures_;
        bestPivot_ = 0;
    }
    reactions.readGeometry(time, state);
    const double pivot = reactions.solveFor(RowValues::Measures, heldMeasures_).leastPivot();
    bestPivot_ = std::max(bestPivot_, pivot);
    if (pivot < 0.1 * bestPivot_)
        accuracyFloor_ =
            std::min(std::numeric_limits<double>::epsilon() * std::pow(bestPivot_ / pivot, 2), 1e-3);
}

bool Manifold::shake(double time, std::span<const double> start, double step, std::span<double> state,
                     std::span<const StatePair> pairs) {
    if (heldMeasures_.empty())
        return true;
    unshaken_.assign(state.begin(), state.end());
    reactions.readGeometry(time, start);
    if (reactions.hold(RowValues::Measures, time + step, state, heldMeasures_, true))
        return false;
    for (const auto [position, velocity] : pairs)
        state[velocity] += (state[position] - unshaken_[position]) / step;
    return true;
}

} // namespace oscilla
