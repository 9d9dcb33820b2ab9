#pragma once

#include "core/expr/graph.h"

#include <stdexcept>

namespace oscilla {

using Register = std::uint32_t;

/// target = op(operands). The target may be one of the operands; unused operands are register 0.
struct Instruction {
    Op op = Op::Add;
    Register target = 0;
    Register operands[3] = {};
};

/// The variable with this index is copied to a register before the instructions run.
struct Load {
    std::uint32_t index = 0;
    Register target = 0;
};

struct Literal {
    double value = 0;
    Register target = 0;
};

/// Some nodes of a graph as straight-line code over numbered registers. What depends on parameters alone is
/// in the prologue and keeps its registers. The body's temporaries reuse theirs, so that they stay in cache.
/// Each list of loads ascends by index. The sine and the cosine of one angle are neighbours.
struct Tape {
    Tape(const Graph& graph, std::span<const Expr> roots);

    static constexpr Register timeRegister = 0;

    std::vector<Literal> literals;
    std::vector<Load> parameters;
    std::vector<Instruction> prologue;

    std::vector<Load> states;
    std::vector<Load> inputs;
    std::vector<Instruction> body;

    std::vector<NamedCurve> curves; ///< The graph's.
    std::vector<Register> results;  ///< One a root.
    Register registerCount = 1;
};

/// Of loads that ascend by index.
inline std::size_t variablesNeeded(std::span<const Load> loads) {
    return loads.empty() ? 0 : loads.back().index + 1;
}

/// Throws std::out_of_range unless `count` variables are enough for the loads.
inline void requireVariables(std::span<const Load> loads, std::size_t count) {
    if (count < variablesNeeded(loads))
        throw std::out_of_range("an expression was evaluated without one of its variables");
}

template <class Value>
void loadVariables(std::span<const Load> loads, std::span<const Value> values, Value* registers) {
    for (const Load& load : loads)
        registers[load.target] = values[load.index];
}

/// Carries out the instructions, to the same bits as compute().
void interpret(std::span<const Instruction> instructions, double* registers,
               std::span<const NamedCurve> curves = {});

} // namespace oscilla
