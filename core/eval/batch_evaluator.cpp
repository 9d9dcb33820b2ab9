#include "core/eval/batch_evaluator.h"

#include <algorithm>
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

bool shareBatches(std::span<const Batch> a, std::span<const Batch> b) {
    return std::less()(a.data(), b.data() + b.size()) && std::less()(b.data(), a.data() + a.size());
}

} // namespace

BatchEvaluator::BatchEvaluator(const Graph& graph, std::span<const Expr> roots, InstructionSet set)
    : tape_(std::make_shared<Tape>(graph, roots)), registers_(tape_->registerCount) {
    for (const Literal& literal : tape_->literals)
        std::ranges::fill(registers_[literal.target].lanes, literal.value);
    if (set == InstructionSet::Avx2 && !roots.empty())
        code_ = MachineCode::compile(*tape_, MachineCode::Width::Pack);
    if (code_)
        packs_.resize(batchWidth / Pack::size * code_->registerCount);
}

void BatchEvaluator::setParameters(std::span<const Batch> parameters) {
    requireVariables(tape_->parameters, parameters.size());
    loadVariables(tape_->parameters, parameters, registers_.data());
    carryOut(tape_->prologue);
    for (std::size_t lane = 0; code_ && lane < batchWidth; lane += Pack::size)
        for (Pack* pack = &packs_[lane / Pack::size * code_->registerCount]; const Batch& batch : registers_)
            std::copy_n(batch.lanes + lane, Pack::size, pack++->lanes);
}

void BatchEvaluator::evaluate(double time, std::span<const Batch> states, std::span<const double> inputs,
                              std::span<Batch> results) {
    requireVariables(tape_->states, states.size());
    requireVariables(tape_->inputs, inputs.size());
    if (code_ && shareBatches(states, results)) {
        keptStates_.assign(states.begin(), states.end());
        states = keptStates_;
    }
    if (code_ && runMachineCode(time, states, inputs, results))
        return;
    std::ranges::fill(registers_[Tape::timeRegister].lanes, time);
    for (const Load& load : tape_->inputs)
        std::ranges::fill(registers_[load.target].lanes, inputs[load.index]);
    loadVariables(tape_->states, states, registers_.data());
    carryOut(tape_->body);
    for (std::size_t i = 0; i < tape_->results.size(); ++i)
        results[i] = registers_[tape_->results[i]];
}

bool BatchEvaluator::runMachineCode(double time, std::span<const Batch> states,
                                    std::span<const double> inputs, std::span<Batch> results) {
    // All are filled first, since a wide load would wait for the narrow stores just before it.
    for (std::size_t first = 0; first < packs_.size(); first += code_->registerCount) {
        std::ranges::fill(packs_[first + Tape::timeRegister].lanes, time);
        for (const Load& load : tape_->inputs)
            std::ranges::fill(packs_[first + load.target].lanes, inputs[load.index]);
    }
    for (std::size_t lane = 0; lane < batchWidth; lane += Pack::size)
        if (!code_->run(packs_[lane / Pack::size * code_->registerCount].lanes,
                        states.empty() ? nullptr : states.front().lanes + lane, nullptr,
                        results.front().lanes + lane))
            return false;
    return true;
}

void BatchEvaluator::carryOut(std::span<const Instruction> instructions) {
    for (const auto& [op, target, operands] : instructions) {
        const Batch& a = registers_[operands[0]];
        const Batch& b = registers_[operands[1]];
        const Batch& c = registers_[operands[2]];
        switch (op) {
        case Op::Add: registers_[target] = laneByLane(a, b, std::plus()); break;
        case Op::Subtract: registers_[target] = laneByLane(a, b, std::minus()); break;
        case Op::Multiply: registers_[target] = laneByLane(a, b, std::multiplies()); break;
        case Op::Divide: registers_[target] = laneByLane(a, b, std::divides()); break;
        default:
            for (std::size_t lane = 0; lane < batchWidth; ++lane)
                registers_[target].lanes[lane] =
                    compute(tape_->curves, op, a.lanes[lane], b.lanes[lane], c.lanes[lane]);
        }
    }
}

} // namespace oscilla
