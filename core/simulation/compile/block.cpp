#include "core/simulation/compile/block.h"

#include "core/model/input_signals.h"
#include "core/simulation/loop/loop_block.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

class SignalBlock final : public Block {
public:
    SignalBlock(const Signal& signal, std::size_t input) : signal_(signal), input_(input) {}

    Numbers numbers() const override {
        Numbers numbers;
        for (const SignalSetting& setting : allSignalSettings())
            numbers.emplace_back(&(signal_.*setting.member), 1);
        return numbers;
    }

    std::string shape() const override {
        if (signal_.kind == SignalKind::Recording)
            return std::to_string(std::hash<const FileSamples*>()(signal_.samples.get()));
        return signal_.kind == SignalKind::Expression ? "=" + signal_.expression
                                                      : std::string(nameOf(signal_.kind));
    }

    void wire(Wiring& wiring) const override {
        wiring.driven.inputs[input_] = buildSignal(wiring.model, wiring.graph, input_, signal_,
                                                   [&](const double& number) { return wiring.slot(number); });
    }

private:
    const Signal& signal_;
    std::size_t input_;
};

} // namespace

std::vector<std::shared_ptr<const Block>> blocksOf(const Setup& setup) {
    std::vector<std::shared_ptr<const Block>> blocks;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i)
        blocks.push_back(std::make_shared<SignalBlock>(setup.inputs[i], i));
    if (setup.controller)
        blocks.push_back(loopBlock(*setup.controller));
    blocks.insert(blocks.end(), setup.blocks.begin(), setup.blocks.end());
    return blocks;
}

std::optional<std::size_t> feedbackRow(const Setup& setup, std::size_t input) {
    for (std::size_t row = 0; setup.controller && row < setup.controller->actuators.size(); ++row)
        if (setup.controller->actuators[row] == input)
            return row;
    return std::nullopt;
}

} // namespace oscilla
