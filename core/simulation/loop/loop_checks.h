#pragma once

#include "core/simulation/setup.h"

// Each check throws InputError: at `place`, or where that is empty at the field that is wrong.
namespace oscilla {

/// Each sample of delay is a held value for every actuator, and a pole.
constexpr std::size_t mostDelayedSamples = 50;
constexpr double shortestSample = 1e-7;

void checkPoint(const OperatingPoint& point, const Model& model, const Place& place);

/// What is chosen before a design: names, times and limits.
void checkLoopChoices(const Controller& controller, const Model& model, const Place& place = {});
/// All of a designed controller.
void checkController(const Controller& controller, const Model& model, const Place& place = {});
bool suits(const Controller& controller, const Model& model);

} // namespace oscilla
