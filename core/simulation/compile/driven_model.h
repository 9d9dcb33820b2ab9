#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// A model with its signals and controller put in place of its inputs, so that all is a function of time,
/// states and slots. Slots are the graph's parameters: the model's own, then every number of the signals,
/// the controller and the linearisation. So only a change of shape needs a new DrivenModel.
struct DrivenModel {
    Graph graph; ///< An extension of the model's graph.
    std::vector<Expr> inputs;
    std::vector<Expr> rates;
    std::vector<Expr> outputs;
    std::optional<Energy> energy;

    /// Other expressions of the model, with the inputs put in.
    std::vector<Expr> withInputs(std::span<const Expr> exprs);
};

enum class Dynamics { Full, Linearised };

DrivenModel drive(const Setup& setup, Dynamics dynamics = Dynamics::Full);
std::vector<double> slotValues(const Setup& setup);

/// Whether the two setups differ at most in their slots and in what the equations do not hold.
bool sameShape(const Setup& a, const Setup& b);

} // namespace oscilla
