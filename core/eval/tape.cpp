#include "core/eval/tape.h"

#include "core/base/elementary/elementary.h"

#include <algorithm>

namespace oscilla {
namespace {

/// The positions in `order`, but with the second wave of an angle moved up to the first, to share its work.
std::vector<std::uint32_t> scheduleOf(const Graph& graph, std::span<const Expr> order) {
    const auto isWave = [](const Node& node) { return node.op == Op::Sin || node.op == Op::Cos; };
    std::unordered_map<Expr, std::uint32_t> lastWaveOf;
    for (std::uint32_t i = 0; i < order.size(); ++i)
        if (const Node& node = graph[order[i]]; isWave(node))
            lastWaveOf[node.operands[0]] = i;
    std::vector<std::uint32_t> schedule;
    schedule.reserve(order.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) {
        const Node& node = graph[order[i]];
        if (!isWave(node)) {
            schedule.push_back(i);
        } else if (const auto last = lastWaveOf.extract(node.operands[0])) {
            schedule.push_back(i);
            if (last.mapped() != i)
                schedule.push_back(last.mapped());
        }
    }
    return schedule;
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
    for (const std::uint32_t i : scheduleOf(graph, order)) {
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
        for (int k = 0; k < operandCount(node.op); ++k) {
            const std::uint32_t position = operands[i][k];
            const Node& operand = graph[order[position]];
            instruction.operands[k] = registerOf[position];
            if (--usesLeft[position] == 0 && !operand.dependence.fixed() && operand.op != Op::Time)
                spare.push_back(registerOf[position]);
        }
        if (node.dependence.fixed() || spare.empty()) {
            target = registerCount++;
        } else {
            target = spare.back();
            spare.pop_back();
        }
        instruction.target = target;
        (node.dependence.fixed() ? prologue : body).push_back(instruction);
    }
    for (const Expr root : roots)
        results.push_back(registerOf[positionOf(root)]);
    for (auto* loads : {&parameters, &states, &inputs})
        std::ranges::sort(*loads, {}, &Load::index);
}

void interpret(std::span<const Instruction> instructions, double* registers,
               std::span<const NamedCurve> curves) {
    for (const auto& [op, target, operands] : instructions) {
        const double a = registers[operands[0]];
        const double b = registers[operands[1]];
        switch (op) {
        case Op::Add: registers[target] = a + b; break;
        case Op::Subtract: registers[target] = a - b; break;
        case Op::Multiply: registers[target] = a * b; break;
        case Op::Divide: registers[target] = a / b; break;
        case Op::Negate: registers[target] = -a; break;
        case Op::Sin: registers[target] = elementary::sin(a); break;
        case Op::Cos: registers[target] = elementary::cos(a); break;
        default: registers[target] = compute(curves, op, a, b, registers[operands[2]]);
        }
    }
}

} // namespace oscilla
