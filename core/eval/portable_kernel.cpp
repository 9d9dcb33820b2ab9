#include "core/eval/batch_kernels.h"

#include <functional>

namespace oscilla {
namespace {

/// The result is built aside, so that the compiler sees no overlap and can vectorise.
template <class Operation>
Batch laneByLane(const Batch& a, const Batch& b, Operation operation) {
    Batch result;
    for (std::size_t lane = 0; lane < batchWidth; ++lane)
        result.lanes[lane] = operation(a.lanes[lane], b.lanes[lane]);
    return result;
}

} // namespace

void interpretPortably(const Instruction* first, const Instruction* last, Batch* registers) {
    for (const auto& [op, fromPrevious, passedOn, target, operands] : std::span(first, last)) {
        const Batch& a = registers[operands[0]];
        const Batch& b = registers[operands[1]];
        const Batch& c = registers[operands[2]];
        switch (op) {
        case Op::Add: registers[target] = laneByLane(a, b, std::plus()); break;
        case Op::Subtract: registers[target] = laneByLane(a, b, std::minus()); break;
        case Op::Multiply: registers[target] = laneByLane(a, b, std::multiplies()); break;
        case Op::Divide: registers[target] = laneByLane(a, b, std::divides()); break;
        default:
            for (std::size_t lane = 0; lane < batchWidth; ++lane)
                registers[target].lanes[lane] = compute(op, a.lanes[lane], b.lanes[lane], c.lanes[lane]);
        }
    }
}

} // namespace oscilla
