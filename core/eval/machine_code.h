#pragma once

#include "core/eval/tape.h"

#include <memory>

namespace oscilla {

/// The numbers that code for batches works on at once: two of the processor's vectors, which fill each
/// other's waits.
struct alignas(64) Pack {
    static constexpr std::size_t size = 8;
    double lanes[size] = {};
};

/// The body of a tape, translated for this processor. It gives the same bits as interpret().
class MachineCode {
public:
    /// Code for packs has a Pack in each register, the inputs among them, and takes each state and result
    /// from a Batch.
    enum class Width { Single, Pack };

    /// Null when the build has no assembler for this processor, or the system refuses executable memory.
    /// Translating takes about as long as making the tape did. The tape must outlive the code.
    static std::shared_ptr<const MachineCode> compile(const Tape& tape, Width width = Width::Single);

    /// The calls of compile() on this thread so far, to check where and when compiling happens.
    static inline thread_local std::size_t compileCount = 0;

    /// `registers` holds the time and what the prologue left there. It returns false where it meets an angle
    /// of many millions of turns, which it leaves to the tape.
    bool (*run)(double* registers, const double* states, const double* inputs, double* results) = nullptr;
    Register registerCount = 0; ///< The tape's, and some of its own.
};

} // namespace oscilla
