#pragma once

#include "core/eval/machine_code.h"

#include <memory>

namespace oscilla {

constexpr std::size_t batchWidth = 32;

/// One number of each of the trajectories that are evaluated together.
struct alignas(64) Batch {
    double lanes[batchWidth] = {};
};

/// Both give the bits of compute(). Avx2 falls back where the build or the processor lacks it.
enum class InstructionSet { Portable, Avx2 };

/// An Evaluator for `batchWidth` trajectories at once, each with parameters and states of its own. They
/// share the time and the inputs. Copies share the tape and own their workspace.
class BatchEvaluator {
public:
    BatchEvaluator(const Graph& graph, std::span<const Expr> roots,
                   InstructionSet set = InstructionSet::Avx2);

    bool runsMachineCode() const { return code_ != nullptr; }

    void setParameters(std::span<const Batch> parameters);

    /// Writes one result a root. The results may replace the states.
    void evaluate(double time, std::span<const Batch> states, std::span<const double> inputs,
                  std::span<Batch> results);

private:
    bool runMachineCode(double time, std::span<const Batch> states, std::span<const double> inputs,
                        std::span<Batch> results);
    void carryOut(std::span<const Instruction> instructions);

    std::shared_ptr<const Tape> tape_;
    std::shared_ptr<const MachineCode> code_;
    std::vector<Batch> registers_;
    std::vector<Pack> packs_;       ///< The code's registers, for each pack of lanes in turn.
    std::vector<Batch> keptStates_; ///< For results that replace the states.
};

} // namespace oscilla
