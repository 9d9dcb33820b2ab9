#pragma once

#include "core/linalg/eigenvalues.h"
#include "core/simulation/compile/model_system.h"

namespace oscilla {

/// The linear motion about one state, as it bears on integrators: with signals and controller in place.
struct ModelModes {
    std::vector<Complex> poles; ///< One of each conjugate pair, by ascending magnitude.
    Matrix a;                   ///< Empty if the model is too large; `poles` is then its fastest alone.
    std::vector<StatePair> pairs;
    bool atEquilibrium = false;

    bool isComplete() const { return a.rows() > 0; }
    /// The largest |λ|, or 0.
    double fastestRate() const { return poles.empty() ? 0 : std::abs(poles.back()); }
};

/// No poles if the Jacobian is not finite. Beyond `denseLimit` states the cost is linear in their number.
ModelModes modesAt(ModelSystem& system, std::span<const double> state, std::size_t denseLimit,
                   double time = 0);

/// About the controller's set point, or the point where the analyses start, or else the initial state.
ModelModes modesOf(const Setup& setup, ModelSystem& system, std::size_t denseLimit);
ModelModes modesOf(const Setup& setup);

/// A sentence on where the modes were taken and which are left out; empty if there is nothing to tell.
std::string modesNotice(const ModelModes& modes);

} // namespace oscilla
