#pragma once

#include "core/eval/tape.h"

#include <memory>

namespace oscilla {

/// The body of a tape, translated for this processor. It gives the same bits as interpret().
class MachineCode {
public:
    /// Null when the build has no assembler for this processor, or the system refuses executable memory.
    /// Translating takes about as long as making the tape did. The tape must outlive the code.
    static std::shared_ptr<const MachineCode> compile(const Tape& tape);

    /// The calls of compile() on this thread so far, to check where and when compiling happens.
    static inline thread_local std::size_t compileCount = 0;

    /// `registers` holds the time and what the prologue left there.
    void (*run)(double* registers, const double* states, const double* inputs, double* results) = nullptr;
};

} // namespace oscilla
