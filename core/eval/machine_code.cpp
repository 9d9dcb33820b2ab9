#include "core/eval/machine_code.h"

#ifdef OSCILLA_HAS_ASMJIT
#include "core/eval/x86/translator.h"
#endif

namespace oscilla {

std::shared_ptr<const MachineCode> MachineCode::compile([[maybe_unused]] const Tape& tape) {
    ++compileCount;
#ifdef OSCILLA_HAS_ASMJIT
    return translateForX86(tape);
#else
    return nullptr;
#endif
}

} // namespace oscilla
