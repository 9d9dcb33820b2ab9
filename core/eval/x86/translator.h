#pragma once

#include "core/eval/machine_code.h"

namespace oscilla {

/// Scalar AVX code for the System V calling convention, or null if it can't run here.
std::shared_ptr<const MachineCode> translateForX86(const Tape& tape);

} // namespace oscilla
