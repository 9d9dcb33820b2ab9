#include "core/linalg/fourier.h"

#include <unsupported/Eigen/FFT>

namespace oscilla {

std::vector<Complex> fourierTransform(const std::vector<double>& samples) {
    thread_local Eigen::FFT<double> transform; // It keeps its tables of sines.
    transform.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    std::vector<Complex> spectrum;
    transform.fwd(spectrum, samples);
    return spectrum;
}

} // namespace oscilla
