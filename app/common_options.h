#pragma once

#include "app/subcommands.h"
#include "ui/options/controller_options.h"
#include "ui/options/setup_options.h"

// The common options with their controller designed, which takes time and may print notices.
namespace oscilla::app {

/// Gives the setup the controller that the options ask for: by default its own again, or LQR.
void designController(const Arguments& arguments, Setup& setup);

/// What reads --at. Where charts do, it is a set point only where the options close the loop.
enum class PointReaders { Controller, ControllerAndCharts };

Experiment experimentFrom(const Arguments& arguments, PointReaders readers = PointReaders::Controller);
/// The setup of that experiment after all its edits.
Setup setupFrom(const Arguments& arguments);

/// Prints the advice on the step that the run starts with, and on the one it ends with.
void warnOfLongSteps(const Experiment& experiment);

} // namespace oscilla::app
