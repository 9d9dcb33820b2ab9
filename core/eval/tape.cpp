#include "core/eval/tape.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

bool isArithmetic(Op op) {
    return op >= Op::Add && op <= Op::Divide;
}

/// `lastUse` tells, for each operand of `next`, whether nothing later reads it.
void linkNeighbours(Instruction& previous, Instruction& next, std::array<bool, 3> lastUse) {
    if (!isArithmetic(previous.op) || !isArithmetic(next.op))
        return;
    for (const std::int8_t k : {1, 0})
        if (next.operands[k] == previous.target)
            next.fromPrevious = k;
    previous.passedOn =
        next.fromPrevious >= 0 && next.operands[0] != next.operands[1] && lastUse[next.fromPrevious];
}

} // namespace

Tape::Tape(const Graph& graph, std::span<const Expr> roots) : curves(graph.curves()) {
    const std::vector<Expr> order = graph.reachableFrom(roots);
    const Ranks positionOf(order);

    std::vector<std::array<std::uint32_t, 3>> operands(order.size());
    std::vector<std::uint32_t> usesLeft(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node& node = graph[order[i]];
        for (int k = 0; k < operandCount(node.op); ++k)
            ++usesLeft[operands[i][k] = positionOf(node.operands[k])];
    }
    for (const Expr root : roots)
        ++usesLeft[positionOf(root)];

    std::vector<Register> registerOf(order.size());
    std::vector<Register> spare;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node& node = graph[order[i]];
        Register& target = registerOf[i];
        switch (node.op) {
        case Op::Time: target = timeRegister; continue;
        case Op::Constant: literals.push_back({node.value, target = registerCount++}); continue;
        case Op::Parameter: parameters.push_back({node.index, target = registerCount++}); continue;
        case Op::State: states.push_back({node.index, target = registerCount++}); continue;
        case Op::Input: inputs.push_back({node.index, target = registerCount++}); continue;
        default: break;
        }

        Instruction instruction{node.op};
        std::array<bool, 3> lastUse{};
        for (int k = 0; k < operandCount(node.op); ++k) {
            const std::uint32_t position = operands[i][k];
            const Node& operand = graph[order[position]];
            instruction.operands[k] = registerOf[position];
            lastUse[k] = --usesLeft[position] == 0;
            if (lastUse[k] && !operand.dependence.fixed() && operand.op != Op::Time)
                spare.push_back(registerOf[position]);
        }
        if (node.dependence.fixed() || spare.empty()) {
            target = registerCount++;
        } else {
            target = spare.back();
            spare.pop_back();
        }
        instruction.target = target;
        std::vector<Instruction>& code = node.dependence.fixed() ? prologue : body;
        if (&code == &body && !code.empty())
            linkNeighbours(code.back(), instruction, lastUse);
        code.push_back(instruction);
    }
    for (const Expr root : roots)
        results.push_back(registerOf[positionOf(root)]);
    for (auto* loads : {&parameters, &states, &inputs})
        std::ranges::sort(*loads, {}, &Load::index);
}

void interpret(std::span<const Instruction> instructions, double* registers,
               std::span<const NamedCurve> curves) {
    for (const auto& [op, fromPrevious, passedOn, target, operands] : instructions) {
        const double a = registers[operands[0]];
        const double b = registers[operands[1]];
        switch (op) {
        case Op::Add: registers[target] = a + b; break;
        case Op::Subtract: registers[target] = a - b; break;
        case Op::Multiply: registers[target] = a * b; break;
        case Op::Divide: registers[target] = a / b; break;
        case Op::Negate: registers[target] = -a; break;
        case Op::Sin: registers[target] = std::sin(a); break;
        case Op::Cos: registers[target] = std::cos(a); break;
        default: registers[target] = compute(curves, op, a, b, registers[operands[2]]);
        }
    }
}

} // namespace oscilla
