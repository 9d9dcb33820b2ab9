#include "core/analysis/branches/equations/held_inputs.h"

#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"

namespace oscilla {

std::string HeldInputs::shape() const {
    std::string text;
    for (const auto& [input, value] : holds_)
        text +=
            std::to_string(input) + (value ? "=" + std::to_string(static_cast<unsigned>(*value)) : "") + " ";
    return text;
}

void HeldInputs::wire(Wiring& wiring) const {
    const std::array toTheEnd{std::pair(wiring.graph.time(), wiring.graph.constant(1e300))};
    for (const auto& [input, value] : holds_) {
        Expr& signal = wiring.driven.inputs[input];
        signal = value ? *value : substitute(wiring.graph, {&signal, 1}, toTheEnd).front();
    }
}

Setup withHeldInputs(Setup setup, std::vector<HeldInputs::Hold> holds) {
    if (!holds.empty())
        setup.blocks.push_back(std::make_shared<HeldInputs>(std::move(holds)));
    return setup;
}

std::vector<double> startingInputs(const Setup& setup) {
    const DrivenModel driven = drive(setup);
    std::vector<double> states = initialState(setup);
    states.resize(driven.rates.size());
    return evaluateOnce(driven.graph, driven.inputs, slotValues(setup), 0, states);
}

Setup withConstantSignals(Setup setup) {
    const std::vector<double> values = startingInputs(setup);
    std::erase_if(setup.blocks, [&](const std::shared_ptr<const Block>& block) {
        const auto* held = dynamic_cast<const HeldInputs*>(block.get());
        for (const HeldInputs::Hold& hold : held ? held->holds() : std::vector<HeldInputs::Hold>())
            setup.inputs[hold.input] = {.amplitude = values[hold.input]};
        return held != nullptr;
    });
    return setup;
}

} // namespace oscilla
