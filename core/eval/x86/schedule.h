#pragma once

#include "core/eval/x86/primitives.h"

namespace oscilla {

/// Moves primitives up into the time in which earlier ones wait for their operands. A processor does the
/// same, but looks ahead by little more than one sine. Code with few sines is left as it is: it waits little,
/// and would only run out of registers.
void schedule(PrimitiveCode& code);

} // namespace oscilla
