#include "core/eval/batch_evaluator.h"

#include <algorithm>

namespace oscilla {

InstructionSet widestInstructionSet() {
#ifdef OSCILLA_HAS_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return InstructionSet::Avx2;
#endif
    return InstructionSet::Portable;
}

BatchEvaluator::BatchEvaluator(const Graph& graph, std::span<const Expr> roots,
                               [[maybe_unused]] InstructionSet set)
    : tape_(std::make_shared<Tape>(graph, roots)), registers_(tape_->registerCount) {
    for (const Literal& literal : tape_->literals)
        std::ranges::fill(registers_[literal.target].lanes, literal.value);
#ifdef OSCILLA_HAS_AVX2
    if (std::min(set, widestInstructionSet()) == InstructionSet::Avx2)
        kernel_ = interpretWithAvx2;
#endif
}

void BatchEvaluator::setParameters(std::span<const Batch> parameters) {
    requireVariables(tape_->parameters, parameters.size());
    loadVariables(tape_->parameters, parameters, registers_.data());
    carryOut(tape_->prologue);
}

void BatchEvaluator::evaluate(double time, std::span<const Batch> states, std::span<const double> inputs,
                              std::span<Batch> results) {
    requireVariables(tape_->states, states.size());
    requireVariables(tape_->inputs, inputs.size());
    std::ranges::fill(registers_[Tape::timeRegister].lanes, time);
    for (const Load& load : tape_->inputs)
        std::ranges::fill(registers_[load.target].lanes, inputs[load.index]);
    loadVariables(tape_->states, states, registers_.data());
    carryOut(tape_->body);
    for (std::size_t i = 0; i < tape_->results.size(); ++i)
        results[i] = registers_[tape_->results[i]];
}

void BatchEvaluator::carryOut(const std::vector<Instruction>& instructions) {
    const Instruction* const last = instructions.data() + instructions.size();
    // The kernels know no curves, so they run from one lookup to the next.
    for (const Instruction* first = instructions.data();;) {
        const Instruction* const lookup =
            tape_->curves.empty() ? last : std::ranges::find(first, last, Op::Lookup, &Instruction::op);
        kernel_(first, lookup, registers_.data());
        if (lookup == last)
            return;
        const auto& [at, curve, order] = lookup->operands;
        for (std::size_t lane = 0; lane < batchWidth; ++lane)
            registers_[lookup->target].lanes[lane] =
                compute(tape_->curves, Op::Lookup, registers_[at].lanes[lane], registers_[curve].lanes[0],
                        registers_[order].lanes[0]);
        first = lookup + 1;
    }
}

} // namespace oscilla
