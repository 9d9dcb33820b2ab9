#pragma once

#include "core/eval/batch_kernels.h"

#include <memory>

namespace oscilla {

enum class InstructionSet { Portable, Avx2 };

/// The widest that this build and this processor both have.
InstructionSet widestInstructionSet();

/// An Evaluator for `batchWidth` trajectories at once, each with parameters and states of its own. They
/// share the time and the inputs. Copies share the tape and own their workspace.
class BatchEvaluator {
public:
    BatchEvaluator(const Graph& graph, std::span<const Expr> roots,
                   InstructionSet set = widestInstructionSet());

    void setParameters(std::span<const Batch> parameters);

    /// Writes one result a root. The results may replace the states.
    void evaluate(double time, std::span<const Batch> states, std::span<const double> inputs,
                  std::span<Batch> results);

private:
    void carryOut(const std::vector<Instruction>& instructions);

    std::shared_ptr<const Tape> tape_;
    decltype(&interpretPortably) kernel_ = interpretPortably;
    std::vector<Batch> registers_;
};

} // namespace oscilla
