#pragma once

#include "core/eval/machine_code.h"

namespace oscilla {

/// SSE2 code for the System V calling convention, or null if it can't be made executable.
std::shared_ptr<const MachineCode> translateForX86(const Tape& tape);

} // namespace oscilla
