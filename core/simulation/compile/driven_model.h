#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// Strikes at 0 and at each multiple of its period, and then gives held values their next values, all at
/// once.
struct BlockClock {
    Expr period{};
    std::vector<std::pair<Expr, Expr>> updates;
};

/// A model with its blocks wired in, so that all is a function of time, states and slots. Slots are the
/// graph's parameters: the model's own, then every number of the blocks and of the linearisation. So only a
/// change of shape needs a new DrivenModel.
struct DrivenModel {
    Graph graph; ///< An extension of the model's graph.
    std::vector<Expr> inputs;
    std::vector<Expr> rates; ///< Of the model's states, then of the blocks'.
    std::vector<Expr> outputs;
    std::optional<Energy> energy;

    std::vector<StatePair> pairs;
    std::vector<double> blockStarts; ///< The initial values of the blocks' states.
    std::vector<std::size_t> held;   ///< The slots that a run changes: its discrete state.
    std::vector<BlockClock> clocks;
    std::vector<Expr> guards; ///< A run finds each moment at which one becomes or ceases to be above 0.
    std::vector<Expr> probes; ///< What Run::probes() gives.

    /// Other expressions of the model, with the inputs put in.
    std::vector<Expr> withInputs(std::span<const Expr> exprs);
    /// The total time derivative of each expression, whose inputs are put in already.
    std::vector<Expr> slopesOf(std::span<const Expr> exprs);
};

enum class Dynamics { Full, Linearised };

DrivenModel drive(const Setup& setup, Dynamics dynamics = Dynamics::Full);
std::vector<double> slotValues(const Setup& setup);

/// Whether the two setups differ at most in their slots and in what the equations do not hold.
bool sameShape(const Setup& a, const Setup& b);

} // namespace oscilla
