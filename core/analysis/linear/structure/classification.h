#pragma once

#include "core/analysis/linear/linearisation.h"

namespace oscilla {

enum class Linearity { Linear, Affine, Nonlinear };

std::string_view nameOf(Linearity linearity);

/// One thing that can be said of a system, and why.
struct Finding {
    std::string title;
    std::string reason;
};

/// What kind of system x' = f(t, x, u) is, read from its equations whatever the input signals are.
/// A term that a parameter's value of 0 switches off does not count.
struct Classification {
    Linearity linearity = Linearity::Linear;
    bool controlAffine = true;
    bool timeInvariant = true;
    std::size_t degreesOfFreedom = 0;
    std::size_t independentInputs = 0; ///< The rank of ∂f/∂u in a general position.
    std::vector<Finding> findings;

    bool fullyActuated() const { return independentInputs >= degreesOfFreedom; }
};

Classification classify(const Setup& setup);

} // namespace oscilla
