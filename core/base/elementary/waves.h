#pragma once

#include "core/base/elementary/wide.h"

// The sine and cosine for any kind of number: a double, or one whose arithmetic writes machine code.
namespace oscilla::elementary {

/// Up to here, the count of quarter turns has 26 bits.
inline constexpr double largestPlainAngle = 1e8;

/// An angle as whole quarter turns + rest - excess, with |rest| <= π/4. `turns` has wholeShift added.
template <class Number>
struct ReducedAngle {
    Number turns, rest, excess;
};

/// After Cody and Waite: π/2 is cut into parts whose products with the count are exact.
template <class Number>
[[gnu::always_inline]] inline ReducedAngle<Number> reducedAngle(Number angle) {
    const Number turns = angle * 0x1.45f306dc9c883p-1 + wholeShift;
    const Number count = turns - wholeShift;
    const Number coarse = angle - count * 0x1.921fb5p+0;
    const Number rest = coarse - count * 0x1.110b4611a6263p-26;
    // The polynomials need not wait for what that has rounded away.
    const Number near = coarse - count * 0x1.110b46p-26;
    const Number lost = rest - near;
    const Number excess = lost + count * 0x1.1a6262p-54;
    return {turns, rest, excess + count * 0x1.3145c06e0e689p-78};
}

/// Of the rest alone: its sine is rest - sineLoss, and its cosine is cosineHead + cosineTail.
template <class Number>
struct WaveParts {
    Number sineLoss, cosineHead, cosineTail;
};

/// The polynomials are Remez's, with errors of 3e-18 and 5e-20.
template <class Number>
[[gnu::always_inline]] inline WaveParts<Number> wavePartsOf(const ReducedAngle<Number>& angle) {
    constexpr std::array ofSine{0x1.5555555555549p-3,   -0x1.111111110f87ap-7, 0x1.a01a019c118bdp-13,
                                -0x1.71de3577acb24p-19, 0x1.ae5e6633c330cp-26, -0x1.5d92ff36b5cd1p-33};
    constexpr std::array ofCosine{0x1.555555555554cp-5,   -0x1.6c16c16c1517ep-10, 0x1.a01a019cb1bc2p-16,
                                  -0x1.27e4f809efa4bp-22, 0x1.1ee9ebe89651bp-29,  -0x1.8fae9c300ac7bp-37};
    const Number square = angle.rest * angle.rest;
    const Number half = square * 0.5;
    const Number head = 1.0 - half;
    const Number cubic = angle.rest * square * polynomial(square, ofSine);
    const Number sineLoss = angle.excess * head + cubic;
    const Number quartic = square * square * polynomial(square, ofCosine);
    const Number lost = (1.0 - head) - half;
    return {sineLoss, head, (lost + angle.rest * angle.excess) + quartic};
}

} // namespace oscilla::elementary
