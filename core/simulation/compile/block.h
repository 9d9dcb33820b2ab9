#pragma once

#include "core/simulation/compile/driven_model.h"

#include <unordered_map>

namespace oscilla {

/// The model as a block finds it, and adds to it. Expressions may still hold the model's inputs.
struct Wiring {
    const Model& model;
    DrivenModel& driven;
    Graph& graph;
    std::unordered_map<const double*, std::size_t> slotIndices;

    /// The slot of one of the block's numbers(), which is known by its address.
    Expr slot(const double& number) { return graph.parameter(slotIndices.at(&number)); }
    /// The same, for a value that starts as that number and is then the run's to change.
    Expr held(const double& number) {
        driven.held.push_back(slotIndices.at(&number));
        return slot(number);
    }
    /// A new continuous state, whose entry in `driven.rates` the block then sets. Returns its index.
    std::size_t addState(double initial) {
        driven.blockStarts.push_back(initial);
        driven.rates.push_back(Graph::zero);
        return driven.rates.size() - 1;
    }
};

/// Something that is wired to a model: a signal, a controller, or an analysis's instrument. It may drive
/// inputs, and add states, held values, clocks, guards and probes. It knows nothing of methods.
class Block {
public:
    using Numbers = std::vector<std::span<const double>>;

    virtual ~Block() = default;
    /// What may change with no need to compile again.
    virtual Numbers numbers() const { return {}; }
    /// Tells blocks of one kind apart, where they differ in more than their numbers.
    virtual std::string shape() const { return {}; }
    virtual void wire(Wiring&) const {}
    /// Is called once all is wired and the equations are final. What it adds must have its inputs put in.
    virtual void watch(Wiring&) const {}
};

/// The signals, the controller, then the setup's further blocks. They refer to the setup.
std::vector<std::shared_ptr<const Block>> blocksOf(const Setup& setup);

/// The row of the controller's gain that drives this input; nothing where the input follows its signal.
std::optional<std::size_t> feedbackRow(const Setup& setup, std::size_t input);

} // namespace oscilla
