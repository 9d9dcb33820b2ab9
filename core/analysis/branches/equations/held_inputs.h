#pragma once

#include "core/simulation/compile/block.h"

namespace oscilla {

/// Gives inputs constant values in place of their signals.
class HeldInputs final : public Block {
public:
    struct Hold {
        std::size_t input = 0;
        /// In the model's graph, of parameters. Without one, it is what the signal has in the end.
        std::optional<Expr> value;
    };

    explicit HeldInputs(std::vector<Hold> holds) : holds_(std::move(holds)) {}

    const std::vector<Hold>& holds() const { return holds_; }
    std::string shape() const override;
    void wire(Wiring& wiring) const override;

private:
    std::vector<Hold> holds_;
};

Setup withHeldInputs(Setup setup, std::vector<HeldInputs::Hold> holds);

/// What each input is at t = 0, with the states as they start.
std::vector<double> startingInputs(const Setup& setup);

/// The same motion with no such block: each held input has a constant signal.
Setup withConstantSignals(Setup setup);

} // namespace oscilla
