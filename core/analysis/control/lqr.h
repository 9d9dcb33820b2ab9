#pragma once

#include "core/analysis/control/riccati.h"
#include "core/analysis/linear/linearisation.h"

namespace oscilla {

/// The Hamiltonian matrix has twice as many rows.
constexpr std::size_t maxLqrStates = 200;

/// The gain that minimises ∫ (xᵀ Q x + uᵀ R u) dt and makes x' = A x + B u stable. Throws InputError for bad
/// weights, and MathError, naming the mode, if one can't be stabilised or the cost can't see it.
LqrSolution solveLqr(const Matrix& a, const Matrix& b, const Matrix& q, const Matrix& r,
                     const Progress& progress = {});

/// The names of the inputs that a controller drives. Throws InputError if the model has none, or is too
/// large.
std::vector<std::string> controlledInputs(const Model& model);

struct LqrRequest {
    Matrix stateWeights;
    Matrix inputWeights;
    std::vector<double> limits;             ///< One an actuator; infinity for none.
    std::optional<OperatingPoint> setPoint; ///< By default, where analyses start.

    bool operator==(const LqrRequest&) const = default;
};

/// Q = I, R = I and no limits; or, if the setup has a controller, the request that gave it.
LqrRequest lqrRequestOf(const Setup& setup);

struct LqrDesign {
    Controller controller;
    LqrSolution solution;
    Matrix a, b; ///< The linearisation at the set point, with a column of B for each actuator.
    std::vector<Complex> openLoopPoles;
    bool variesInTime = false; ///< A and the poles are then those at t = 0.
    std::vector<std::string> notices;
};

/// Where the set point's inputs don't hold its states still, those that do are used, with a notice.
/// Throws MathError if there are none.
LqrDesign designLqr(const Setup& setup, const LqrRequest& request, const Progress& progress = {});

} // namespace oscilla
