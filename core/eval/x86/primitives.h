#pragma once

#include "core/eval/tape.h"

namespace oscilla {

/// One instruction of the processor, on one number or on four. A mask is true where its sign bit is set.
struct Primitive {
    // clang-format off
    enum Kind : std::uint8_t {
        Sqrt, Floor, OddMask, SecondBitMask, // The last two look at the lowest bits.
        Add, Multiply, And, Xor, Differs,    // These may swap their operands.
        Subtract, Divide, Min, Max, Less, LessEqual,
        GiveUpAbove, // Ends the code with no result if the first operand is above the second.
        Blend,       // The second operand where the mask in the third is true, or else the first.
        Call,
    };
    // clang-format on

    Kind kind = Add;
    Op called = Op::Constant;
    Register target = 0;
    std::array<Register, 3> operands{};

    int count() const { return kind == Call ? operandCount(called) : kind < Add ? 1 : kind < Blend ? 2 : 3; }
};

/// The body of a tape in primitives, with comparisons and waves written out so that they need no call.
/// Each value has a number of its own: first what the tape's registers hold at the start, then the constants,
/// then the primitives' results.
struct PrimitiveCode {
    explicit PrimitiveCode(const Tape& tape);

    /// Makes two interleaved copies: value v becomes 2 v and 2 v + 1. The copies share each constant's first.
    void duplicate();

    std::size_t valueCount() const { return firstResult + body.size(); }

    Register firstConstant = 0;
    Register firstResult = 0;
    std::vector<double> constants;
    std::vector<Primitive> body;
    std::vector<Register> results; ///< One a root.
};

} // namespace oscilla
