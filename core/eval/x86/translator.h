#pragma once

#include "core/eval/machine_code.h"

namespace oscilla {

/// AVX code for the System V calling convention, or null if it can't run here. Packs need AVX2.
std::shared_ptr<const MachineCode> translateForX86(const Tape& tape, MachineCode::Width width);

} // namespace oscilla
