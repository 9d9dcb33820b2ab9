#include "core/base/elementary/waves.h"

#include "core/base/elementary/elementary.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace oscilla::elementary {
namespace {

/// The bits of 2/π, after two words of zeros before the point.
constexpr std::uint32_t twoOverPiWords[] = {
    0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041,
    0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E,
    0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B,
    0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D,
    0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046};

/// After Payne and Hanek. With the angle as m 2^e, earlier bits of 2/π give only whole turns. So m times the
/// next 192 bits, modulo 2^192, is the fraction of a turn.
[[gnu::noinline]] ReducedAngle<double> reducedHugeAngle(double angle) {
    if (std::isinf(angle))
        return reducedAngle(angle);
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(angle));
    const std::uint64_t factors[] = {bits & 0xFFFFFFFF, (bits >> 32 & 0xFFFFF) | 0x100000};
    const std::uint64_t skipped = (bits >> 52) - 1075 + 62;
    std::array<std::uint32_t, 6> words{}; // The lowest first.
    for (std::size_t shift = 0; shift < 2; ++shift) {
        std::uint64_t carry = 0;
        for (std::size_t i = 0; i + shift < words.size(); ++i) {
            const std::uint32_t* pair = twoOverPiWords + skipped / 32 + 5 - i;
            const auto word =
                static_cast<std::uint32_t>((std::uint64_t{pair[0]} << 32 | pair[1]) >> (32 - skipped % 32));
            carry += factors[shift] * word + words[i + shift];
            words[i + shift] = static_cast<std::uint32_t>(carry);
            carry >>= 32;
        }
    }
    const std::uint32_t turns = (words[5] + (1U << 29)) >> 30;
    Wide fraction = static_cast<std::int32_t>(words[5] - (turns << 30)) * 0x1p-30;
    double weight = 0x1p-30;
    for (std::size_t i = 5; i-- > 0;)
        fraction = fraction + words[i] * (weight *= 0x1p-32);
    const Wide rest = fraction * halfPi;
    const double sign = std::copysign(1.0, angle);
    return {sign * turns + wholeShift, sign * rest.head, -sign * rest.tail};
}

[[gnu::always_inline]] inline ReducedAngle<double> reducedAnyAngle(double angle) {
    return std::abs(angle) > largestPlainAngle ? reducedHugeAngle(angle) : reducedAngle(angle);
}

[[gnu::always_inline]] inline double sineAhead(double x, std::uint64_t furtherTurns) {
    const ReducedAngle<double> angle = reducedAnyAngle(x);
    const WaveParts<double> parts = wavePartsOf(angle);
    const std::uint64_t turns = std::bit_cast<std::uint64_t>(angle.turns) + furtherTurns;
    // With no branch, since a family's angles are in no order.
    const double values[] = {angle.rest - parts.sineLoss, parts.cosineHead + parts.cosineTail};
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(values[turns & 1]) ^ (turns & 2) << 62);
}

} // namespace

double sin(double x) {
    return sineAhead(x, 0);
}

double cos(double x) {
    return sineAhead(x, 1);
}

double tan(double x) {
    if (std::abs(x) < 0x1p-27)
        return x;
    const ReducedAngle<double> angle = reducedAnyAngle(x);
    const WaveParts<double> parts = wavePartsOf(angle);
    const Wide sine = orderedSum(angle.rest, -parts.sineLoss);
    const Wide cosine = orderedSum(parts.cosineHead, parts.cosineTail);
    return (std::bit_cast<std::uint64_t>(angle.turns) & 1 ? -cosine / sine : sine / cosine).head;
}

} // namespace oscilla::elementary
