#pragma once

#include "core/simulation/frame.h"

namespace oscilla::ui {

/// The largest size that the state has had in the lane's run, as far as the recording tells.
double largestSoFar(const Model& model, const LaneFrame& lane, std::size_t state);

/// For each state of the lane, the size below which it is only rounding.
std::vector<double> noiseFloorOf(const Setup& setup, const LaneFrame& lane);

/// What is smaller than this share of an earlier value has come to rest.
constexpr double restingShare = 1e-12;

} // namespace oscilla::ui
