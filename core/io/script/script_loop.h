#pragma once

#include "core/simulation/loop/loop_equations.h"

namespace oscilla {

/// A loop as a script runs it: all that the controller keeps becomes further states of the model.
struct ScriptLoop {
    /// The setup must have a controller.
    explicit ScriptLoop(const Setup& closed);

    Setup setup; ///< Of the model with those states, and with no controller.
    std::size_t ownStates = 0;
    std::vector<std::optional<Expr>> inputs; ///< One an input, where the loop drives it.
    std::vector<ByName<Expr>> estimate;
    /// Of a sampled loop: every state once what is due by t has been done, and the times at which something
    /// is due, each again after every sample time.
    std::vector<Expr> sampled;
    std::vector<double> firstTimes;
    double sample = 0;

private:
    /// Adds states for the count of samples and for the commands that are held.
    void addSampling(Model& model, const LoopNumbers& numbers, const LoopEquations& equations);
};

} // namespace oscilla
