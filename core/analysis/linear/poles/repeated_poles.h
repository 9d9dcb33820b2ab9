#pragma once

#include "core/linalg/eigenvalues.h"

#include <string>

namespace oscilla {

/// Rounding splits a k-fold eigenvalue that lacks eigenvectors by ε^(1/k), but moves the mean of the parts
/// only by ε. This puts the mean in their place, where changing `a` by `rounding` accounts for the split.
void rejoinSplitEigenvalues(const Matrix& a, double rounding, std::vector<Complex>& values);

/// The motions that belong to one pole, however often it is repeated.
struct Eigenspace {
    /// A generalised eigenvector. Started there, the motion comes to look like t^power times an eigenvector.
    struct Companion {
        std::vector<Complex> vector;
        std::size_t power = 1;
        std::size_t eigenvector = 0;
    };

    Complex pole;
    std::vector<std::vector<Complex>> eigenvectors;
    std::vector<Companion> companions; ///< By ascending power. Empty unless the pole is defective.

    std::size_t multiplicity() const { return eigenvectors.size() + companions.size(); }
    /// The motion has terms up to t^growthPower e^(pole t).
    std::size_t growthPower() const { return companions.empty() ? 0 : companions.back().power; }
};

/// One for each distinct value of `poles` that is real or above the real axis. They are some or all of
/// polesOf(a), each as often as it is there.
std::vector<Eigenspace> eigenspacesOf(const Matrix& a, std::span<const Complex> poles);

/// Those of the eigenspaces on the imaginary axis that are defective, so that their motion grows.
std::vector<Eigenspace> undampedDefectsOf(const Matrix& a, std::span<const Complex> poles);

/// One less than the size of the largest Jordan block of an eigenvalue that `a` has `multiplicity` times.
/// Parts of `a` that are smaller than `error` count as zero.
std::size_t defectPowerOf(const Matrix& a, Complex value, std::size_t multiplicity, double error);

/// "t", "t²", "t³", "t^4".
std::string powerOfTimeText(std::size_t power);

/// A sentence on a defective pole: how often it is repeated, and how its motion grows.
std::string defectText(const Eigenspace& space);

} // namespace oscilla
