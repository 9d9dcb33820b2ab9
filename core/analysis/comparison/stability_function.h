#pragma once

#include "core/integrators/tableau.h"
#include "core/linalg/eigenvalues.h"

namespace oscilla {

/// R(z): the factor by which one step of a Runge-Kutta or Taylor method multiplies a mode with λ dt = z.
class StabilityFunction {
public:
    explicit StabilityFunction(const Tableau& tableau);
    /// Of Taylor's series, which is that of e^z up to this order.
    explicit StabilityFunction(int order);

    Complex operator()(Complex z) const { return 1.0 + lessOne(z); }

    /// log R(z), with the phase followed from 0 along the way to z, and accurate for the smallest z.
    Complex logarithm(Complex z) const;

private:
    Complex lessOne(Complex z) const;

    std::vector<double> numerator_; ///< Of R - 1, by ascending power.
    std::vector<double> denominator_;
};

} // namespace oscilla
