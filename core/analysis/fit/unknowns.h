#pragma once

#include "core/analysis/fit/signal_shape.h"

namespace oscilla {

/// A free value, and the coordinate z in which it is sought. A step of 1 in z is large but not absurd for
/// each, so that one trust region serves all.
struct Unknown {
    enum class Kind { Parameter, InitialState, Offset, Scale };

    /// A positive value is e^z. An offset is centre + size z. Any other is size sinh z, which grows like a
    /// logarithm's inverse and can still pass through zero.
    double valueAt(double z) const;
    double coordinateOf(double value) const;
    double slopeAt(double z) const;

    std::string name;
    std::string unit;
    Kind kind = Kind::Parameter;
    std::size_t match = 0; ///< Of an offset or a scale.
    double initial = 0;
    bool positive = false;
    bool likelyPositive = false; ///< Its slider does not go below zero.
    double size = 1;
    double centre = 0;
};

using Coordinates = std::vector<double>;

/// The free names, then the free offsets and scales. Throws InputError for a name that can't be fitted.
std::vector<Unknown> unknownsOf(const FitProblem& problem, std::span<const SignalShape> shapes);

/// The user's values, with what the data tells at a glance: an offset is its mean, and a matched state
/// starts at its first sample.
Coordinates informedStart(const FitProblem& problem, std::span<const SignalShape> shapes,
                          std::span<const Unknown> unknowns);

/// Puts the values at `z` into the problem. False when one of them is not allowed.
bool assignUnknowns(FitProblem& problem, std::span<const Unknown> unknowns, const Coordinates& z);

} // namespace oscilla
