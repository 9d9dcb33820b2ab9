#pragma once

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/linear/stability/stability_analyser.h"

namespace oscilla {

/// Reads lists of NAME=VALUE, where a value is an expression of parameters. States and inputs not named are
/// 0. Throws InputError at `place`.
OperatingPoint parsePoint(const Setup& setup, std::span<const std::string> lists, const Place& place);

/// How the point of an analysis was chosen, which decides how it follows the parameters.
struct PointChoice {
    enum class Kind {
        Default,     ///< See defaultPoint().
        Fixed,       ///< `point` itself.
        Equilibrium, ///< The equilibrium that Newton finds from `point`.
        Held,        ///< The states of `point`, with the inputs that hold them.
    };

    Kind kind = Kind::Default;
    OperatingPoint point;
};

/// What every linear analysis starts from.
struct LinearAnalysis {
    Setup setup;
    Linearisation linear;
    std::vector<Complex> poles; ///< Of A at t = 0.
    StabilityVerdict verdict;

    const Model& model() const { return *setup.model; }
};

/// Throws MathError if the choice leads to no point.
LinearAnalysis analyseAt(const Setup& setup, const PointChoice& choice = {});

} // namespace oscilla
