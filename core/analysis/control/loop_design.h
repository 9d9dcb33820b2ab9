#pragma once

#include "core/analysis/linear/linearisation.h"
#include "core/base/progress.h"
#include "core/linalg/eigenvalues.h"

namespace oscilla {

struct LoopDesign {
    Controller controller;
    /// The poles that K and L were made to give, as rates: a sampled pole z is log(z)/T. Empty without them.
    std::vector<Complex> feedbackPoles, observerPoles;
    std::vector<std::string> notices;
};

/// Finds the gains that `wanted` asks for. Its set point may be empty, for where analyses start, and so may
/// its lists of poles, for those of unit weights. Throws InputError for a bad request, and MathError, naming
/// the mode, for one that can't be met.
LoopDesign designLoop(const Setup& setup, const Controller& wanted, const Progress& progress = {});

/// The rows of C and of D for these states or outputs, with a column of D for each of the actuators.
std::pair<Matrix, Matrix> sensorMatrices(const Model& model, const Linearisation& linear,
                                         const std::vector<std::string>& names,
                                         std::span<const std::size_t> actuators);

/// Loop::steering: the steady state that goes with each reference, or else just the state that it names.
Matrix steeringOf(const Model& model, const Linearisation& linear, const Controller& controller);

} // namespace oscilla
