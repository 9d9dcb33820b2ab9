#pragma once

#include "core/analysis/linear/linearisation.h"

namespace oscilla {

/// The states and the inputs that a search may change.
struct FreeCoordinates {
    std::vector<std::size_t> states;
    std::vector<std::size_t> inputs;

    std::size_t count() const { return states.size() + inputs.size(); }
    double& of(OperatingPoint& point, std::size_t k) const {
        return k < states.size() ? point.states[states[k]] : point.inputs[inputs[k - states.size()]];
    }
};

/// How hard a search tries.
struct NewtonEffort {
    int steps = 150; ///< A multiple root is approached only linearly: x³ needs 80 steps for 14 digits.
    int trialsPerStep = 30; ///< Each is half as long as the last.
};

/// Drives the rates to zero by Newton's method with minimum-norm steps and backtracking.
std::optional<OperatingPoint> searchForRest(Lineariser& lineariser, OperatingPoint point,
                                            const FreeCoordinates& free, const NewtonEffort& effort = {});

} // namespace oscilla
