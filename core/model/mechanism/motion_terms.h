#pragma once

#include "core/expr/simplifier.h"
#include "core/model/mechanism/mechanism.h"

namespace oscilla {

/// The parts of a derivation in their most readable form. Each is worked out when it is asked for, so that a
/// long chain costs only the lines that are shown.
class MotionTerms {
public:
    /// The model has a derivation, and `graph` is a copy of its graph. Both must outlive this.
    MotionTerms(const Model& model, Graph& graph);

    /// The definitions that place a body by its angles, such as l sin θ. Textbooks write those out.
    const std::vector<Expr>& kinematics() const { return kinematics_; }

    Expr kinetic();
    Expr potential() { return named_.readable(derivation_.potential); }
    Expr dissipation() { return named_.readable(derivation_.dissipation); }
    Expr lagrangian();

    /// The entries of one row of M that are not zero, by column.
    const std::vector<Partial>& massRow(std::size_t row);
    Expr applied(std::size_t row);
    Expr force(std::size_t row);

    /// A node that stands for a coordinate's second derivative, in leftSide() alone.
    Expr acceleration(std::size_t coordinate) { return graph_.state(model_.states.size() + coordinate); }
    /// d/dt ∂L/∂v - ∂L/∂q + ∂D/∂v, which equals the applied force.
    Expr leftSide(std::size_t row);

    /// The acceleration in closed form, where the coordinate is coupled through M to one other at most.
    std::optional<Expr> solved(std::size_t row);

private:
    /// The terms of the left side that hold no acceleration: inertial, damping and restoring.
    const std::array<Expr, 3>& passiveTerms(std::size_t row);
    Expr withTerms(Expr sum, Op op, Expr terms);
    Expr inLowestTerms(Expr force, Expr inertia);

    const Model& model_;
    const Derivation& derivation_;
    Graph& graph_;
    std::vector<Expr> kinematics_;
    std::unordered_map<std::size_t, std::vector<Partial>> massRows_;
    std::unordered_map<std::size_t, std::array<Expr, 3>> passiveTerms_;
    Simplifier named_;   ///< Keeps every definition but the kinematic ones.
    Simplifier inertia_; ///< Opens definitions that move, since sin² + cos² hides in them.
};

/// The rate of each state for reading: as typed, or with M solved in closed form where that is short.
std::vector<Expr> readableRates(const Model& model, Graph& graph);

} // namespace oscilla
