#include "core/eval/machine_code.h"

#ifdef OSCILLA_HAS_ASMJIT
#include "core/eval/x86/translator.h"
#endif

namespace oscilla {

std::shared_ptr<const MachineCode> MachineCode::compile([[maybe_unused]] const Tape& tape,
                                                        [[maybe_unused]] Width width) {
    ++compileCount;
#ifdef OSCILLA_HAS_ASMJIT
    return width == Width::Single || OSCILLA_SIMD ? translateForX86(tape, width) : nullptr;
#else
    return nullptr;
#endif
}

} // namespace oscilla
