#pragma once

#include "core/model/model.h"

// How small a value may be and still be more than rounding. A scale that fits itself to less shows a storm
// where nothing moves. The level follows the terms that make the value, so it holds in any units.
namespace oscilla {

/// No value above this is taken for noise, so a caller need not ask.
constexpr double loudestNoise = 1e-6;

struct Moment {
    std::span<const double> parameters;
    double time = 0;
    std::span<const double> state;
    std::span<const double> inputs;
};

/// For each root, a generous bound on the error from rounding in it and from `stateErrors`, if given.
std::vector<double> roundingNoise(const Graph& graph, std::span<const Expr> roots, const Moment& moment,
                                  std::span<const double> stateErrors = {});

/// For each state, how far the rounding in its rate may move it in `seconds`.
std::vector<double> stateNoise(const Model& model, const Moment& moment, double seconds);

} // namespace oscilla
