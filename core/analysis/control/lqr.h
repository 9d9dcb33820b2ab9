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

/// Where the point's inputs don't hold its states still, those that do are used, with a notice. Throws
/// MathError if there are none.
Linearisation linearisedAtRest(Lineariser& lineariser, const OperatingPoint& wanted,
                               std::vector<std::string>& notices);

/// Whether the linearisation at the point changes in time, once a controller has the actuators.
bool variesWithoutActuators(Setup setup, std::span<const std::size_t> actuators, const OperatingPoint& point);
inline constexpr const char* frozenDesignNotice =
    "The linearisation varies in time and the gain is designed for t = 0, so the closed loop's poles don't "
    "decide its stability. Run it to see.";

/// A sentence for each actuator whose limits keep it from holding the set point.
std::vector<std::string> limitNotices(const Controller& controller, const Model& model);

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

/// Plain LQR, about the point that linearisedAtRest() gives.
LqrDesign designLqr(const Setup& setup, const LqrRequest& request, const Progress& progress = {});

} // namespace oscilla
