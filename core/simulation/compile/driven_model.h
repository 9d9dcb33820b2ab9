#pragma once

#include "core/simulation/compile/typed_switches.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// Strikes at 0 and at each multiple of its period, and then gives held values their next values, all at
/// once.
struct BlockClock {
    Expr period{};
    std::vector<std::pair<Expr, Expr>> updates;
};

/// Where the modes stand among the slots: three for each reaction's phase, the branch of each corner in their
/// measures, the truth of each comparison in the events' conditions, the whole number at which each
/// located floor steps next, and the side of each typed switch.
struct ModeSlots {
    std::size_t first = 0;
    std::size_t reactions = 0;
    std::size_t corners = 0;
    std::size_t latches = 0;
    std::size_t switches = 0;
    std::size_t stairs = 0; ///< How many of the switches are floors.

    std::size_t phase(std::size_t reaction) const { return first + 3 * reaction; }
    std::size_t branch(std::size_t corner) const { return phase(reactions) + corner; }
    std::size_t latch(std::size_t comparison) const { return branch(corners) + comparison; }
    std::size_t whole(std::size_t stair) const { return latch(latches) + stair; }
    std::size_t side(std::size_t typedSwitch) const { return whole(stairs) + typedSwitch; }
    std::size_t end() const { return side(switches); }
    bool empty() const { return end() == first; }
};

/// A block's state or held value that a run carries by name through a change of shape.
struct BlockMemory {
    std::string name;
    Expr variable{};
    Expr start{}; ///< Of the time and the model's states at which the block comes in.
};

/// A model with its blocks wired in, so that all is a function of time, states and slots. Slots are the
/// graph's parameters: the model's own, then every number of the blocks and of the linearisation, then the
/// modes. So only a change of shape needs a new DrivenModel.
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
    std::vector<BlockMemory> memories;
    std::vector<Expr> estimate; ///< An observer's, of the model's states; empty without one.

    std::vector<Expr> forces;     ///< Of the model's reactions.
    std::vector<Expr> typedRates; ///< Before forces are solved for, and switches held on a side.
    std::vector<Expr> laws;       ///< The model's lawExprs(), likewise.
    ModeSlots modes;
    ForceRows reactionRows;
    TypedSwitches switches;
    /// The first guards are the model's own, and stay above 0 for as long as the modes are right: one for
    /// each of these reactions, then one a corner, one a latch, then one a switch.
    std::vector<std::size_t> guardedReactions;
    std::vector<Expr> nextBranches;  ///< What each corner turns to.
    std::vector<Expr> conditions;    ///< Of the events, in terms of the latches.
    std::vector<Expr> settings;      ///< The new values of all events in turn.
    std::size_t disturbedStates = 0; ///< If not 0, as many further states are a small disturbance of these.

    std::size_t firstLatchGuard() const { return guardedReactions.size() + modes.corners; }
    std::size_t ownGuardCount() const { return firstLatchGuard() + modes.latches + modes.switches; }
    /// Replaces every expression of the motion, all in one go.
    void rewrite(const std::function<std::vector<Expr>(std::span<const Expr>)>& rule);

    /// Other expressions of the model, with the inputs and forces put in.
    std::vector<Expr> withInputs(std::span<const Expr> exprs);
    /// The total time derivative of each expression, whose inputs are put in already.
    std::vector<Expr> slopesOf(std::span<const Expr> exprs);
};

/// Located is Full with each typed switch held on one side, until a run finds where it changes.
enum class Dynamics { Full, Linearised, Located };

DrivenModel drive(const Setup& setup, Dynamics dynamics);
/// With no modes, for a look at the equations: constraints hold, contacts are open, and friction slides.
DrivenModel drive(const Setup& setup);
/// All but the modes.
std::vector<double> slotValues(const Setup& setup);

/// Whether the two setups differ at most in their slots and in what the equations do not hold.
bool sameShape(const Setup& a, const Setup& b);

} // namespace oscilla
