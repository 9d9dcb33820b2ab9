#pragma once

#include "core/linalg/eigenvalues.h"

namespace oscilla {

/// The discrete Fourier transform of real samples, from frequency 0 to half the sampling rate.
/// Quickest when their number is a power of two.
std::vector<Complex> fourierTransform(const std::vector<double>& samples);

} // namespace oscilla
