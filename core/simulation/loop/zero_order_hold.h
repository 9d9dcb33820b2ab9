#pragma once

#include "core/linalg/matrix.h"

namespace oscilla {

/// A delay as whole samples, and the seconds that are left.
struct SampledDelay {
    std::size_t whole = 0;
    double rest = 0;
};

SampledDelay delayInSamples(double delay, double sample);

/// x' = A x + B u over one sample, in which u is `early` for the first `rest` seconds and then `late`:
/// x⁺ = a x + early uₑ + late uₗ.
struct HeldModel {
    Matrix a, early, late;
};

HeldModel zeroOrderHold(const Matrix& a, const Matrix& b, double sample, double rest = 0);

} // namespace oscilla
