#pragma once

#include "core/simulation/loop/zero_order_hold.h"
#include "core/simulation/setup.h"

#include <functional>
#include <map>

// The one definition of what a controller computes. Runs, linear analyses and scripts all read it.
namespace oscilla {

/// The outputs, then the states that are none.
std::vector<std::string> measurableNames(const Model& model);
/// One of those.
Expr measurableExpr(const Model& model, Graph& graph, const std::string& name);

/// A reference's signal, with its numbers filled in. Throws InputError.
Expr referenceExpr(const Model& model, Graph& graph, const Signal& signal);

/// The least and the most that the actuator of this row can give.
ActuatorRange rangeOf(const Controller& controller, const Model& model, std::size_t row);

/// A controller, and the numbers that follow from its own.
struct LoopNumbers {
    explicit LoopNumbers(const Controller& controller);

    const Controller& controller;
    SampledDelay delay;
    HeldModel observed;     ///< The observer's model over one sample.
    Matrix unwinding;       ///< From what the limits take off the actuators, to the integrals' rates.
    double firstRandom = 0; ///< Of the noise's generator.
};

/// How the equations are to be written.
struct LoopTerms {
    /// For a number of the controller or of LoopNumbers, known by its address. Constants by default.
    std::function<Expr(const double&)> number;
    /// A new variable for the controller to keep.
    std::function<Expr(const std::string& name)> variable;
    /// What stands for a reference, by its position. Its signal by default.
    std::function<Expr(std::size_t)> reference;
    bool isIdeal = false; ///< Leaves out limits and noise.
};

struct LoopVariable {
    std::string name;
    Expr now{};
    Expr start{};
    Expr next{}; ///< Its rate; in a sampled loop, its value after the sample.
};

/// The expressions may hold the model's inputs, which in a sampled loop are those just before the sample.
struct LoopEquations {
    std::vector<LoopVariable> memory;
    /// A value for each actuator: the commands of now and, in a sampled loop, of each earlier sample that may
    /// still act. From `delay.whole` samples back comes the one that acts from `delay.rest` on.
    std::vector<std::vector<Expr>> commands;
    std::vector<Expr> estimate;   ///< Empty without an observer. In a sampled loop, that of the last sample.
    std::map<Expr, Expr> wrapped; ///< What each wrapped angle was before, for those who print it.
};

/// `graph` extends the model's. Throws InputError for a bad law or reference, or an algebraic loop.
LoopEquations loopEquations(const Model& model, Graph& graph, const LoopNumbers& numbers, LoopTerms terms);

} // namespace oscilla
