#pragma once

#include "core/eval/tape.h"

namespace oscilla {

constexpr std::size_t batchWidth = 32;

/// One number of each of the trajectories that are evaluated together.
struct alignas(64) Batch {
    double lanes[batchWidth] = {};
};

// One translation unit an instruction set. A lane's result never depends on the other lanes.

/// Gives the same bits as compute().
void interpretPortably(const Instruction* first, const Instruction* last, Batch* registers);

/// Needs AVX2 and FMA. The arithmetic is exact as above, and functions come from SLEEF, to 3.5 ulp or better.
void interpretWithAvx2(const Instruction* first, const Instruction* last, Batch* registers);

} // namespace oscilla
