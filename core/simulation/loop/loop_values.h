#pragma once

#include "core/simulation/setup.h"

// The controller's numbers as named values: "loop.kp", "loop.ki", "loop.kd", "loop.tf", "loop.sample",
// "loop.delay", and the gain's entries "K.x", or "K.u.x" with several actuators. Setting one designs nothing.
namespace oscilla {

/// Whether the name is of that form, and no setting of an input's signal.
bool isLoopValue(const Model& model, std::string_view name);
std::vector<std::string> loopValueNames(const Setup& setup);

double loopValue(const Setup& setup, std::string_view name, const Place& place);
void setLoopValue(Setup& setup, std::string_view name, double value, const Place& place);

/// The states, then "x_integral" for each integral.
std::vector<std::string> gainColumnNames(const Loop& loop, const Model& model);

} // namespace oscilla
