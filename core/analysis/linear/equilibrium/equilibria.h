#pragma once

#include "core/analysis/linear/linearisation.h"
#include "core/analysis/linear/poles/poles.h"
#include "core/base/progress.h"

namespace oscilla {

/// Every state and input at 0.
OperatingPoint zeroPoint(const Model& model);

/// Sets the state or input of this name. Throws InputError at `place`, with a suggestion, if there is none.
void setCoordinate(OperatingPoint& point, const Model& model, std::string_view name, double value,
                   const Place& place = {});

/// NAME=VALUE for each state and input that is not 0, to this many digits or else exactly.
std::vector<std::string> pointAssignments(const Model& model, const OperatingPoint& point,
                                          std::optional<int> digits = {});

/// Damped Newton with minimum-norm steps, so that of a family of equilibria it finds one near the start.
/// The inputs stay as they are.
std::optional<OperatingPoint> equilibriumFrom(Lineariser& lineariser, OperatingPoint start);

/// Trim: the actuators' values, nearest to the point's own, that hold its states still.
std::optional<OperatingPoint> holdingInputs(Lineariser& lineariser, OperatingPoint pose);

/// The same, but where the inputs alone can't hold the pose, all states but one may give way.
std::optional<OperatingPoint> restingPoseWith(Lineariser& lineariser, const OperatingPoint& pose,
                                              std::size_t keptState);

/// Where analyses start: the model's [operating_point], or else the equilibrium found from the initial state
/// with the inputs at 0. The lineariser must have the setup's values. Throws MathError if there is none.
OperatingPoint defaultPoint(Lineariser& lineariser, const Setup& setup);

/// The states that are angles: a whole turn of one changes no rate near this point.
std::vector<std::size_t> periodicStates(Lineariser& lineariser, OperatingPoint probe);

struct Equilibrium {
    OperatingPoint point;
    std::vector<Complex> poles;
};

/// The distinct equilibria that Newton finds from `near` and from starts spread over the states' ranges, with
/// the inputs of `near`; nearest first. One point stands for a whole line or plane of equilibria.
std::vector<Equilibrium> findEquilibria(Lineariser& lineariser, const OperatingPoint& near,
                                        const Progress& progress = {});

} // namespace oscilla
