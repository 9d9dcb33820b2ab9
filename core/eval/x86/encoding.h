#pragma once

#include "core/eval/x86/primitives.h"

#include <asmjit/x86.h>

namespace oscilla {

/// The instruction of a primitive, on one number and on a quad.
struct Encoding {
    asmjit::InstId single = 0;
    asmjit::InstId quad = 0;
    int immediate = -1;
};

inline Encoding encodingOf(Primitive::Kind kind) {
    using enum asmjit::x86::Inst::Id;
    switch (kind) {
    case Primitive::Sqrt: return {kIdVsqrtsd, kIdVsqrtpd};
    case Primitive::Floor: return {kIdVroundsd, kIdVroundpd, 9};
    case Primitive::OddMask: return {kIdVpsllq, kIdVpsllq, 63};
    case Primitive::SecondBitMask: return {kIdVpsllq, kIdVpsllq, 62};
    case Primitive::Add: return {kIdVaddsd, kIdVaddpd};
    case Primitive::Multiply: return {kIdVmulsd, kIdVmulpd};
    case Primitive::And: return {kIdVandpd, kIdVandpd};
    case Primitive::Xor: return {kIdVxorpd, kIdVxorpd};
    case Primitive::Differs: return {kIdVcmpsd, kIdVcmppd, 4};
    case Primitive::Subtract: return {kIdVsubsd, kIdVsubpd};
    case Primitive::Divide: return {kIdVdivsd, kIdVdivpd};
    case Primitive::Min: return {kIdVminsd, kIdVminpd};
    case Primitive::Max: return {kIdVmaxsd, kIdVmaxpd};
    case Primitive::Less: return {kIdVcmpsd, kIdVcmppd, 1};
    case Primitive::LessEqual: return {kIdVcmpsd, kIdVcmppd, 2};
    case Primitive::GiveUpAbove: return {kIdVcmpsd, kIdVcmppd, 14};
    default: return {kIdVblendvpd, kIdVblendvpd};
    }
}

} // namespace oscilla
