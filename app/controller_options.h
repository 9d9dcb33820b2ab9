#pragma once

#include "app/arguments.h"
#include "core/analysis/control/lqr.h"

namespace oscilla::app {

/// --q, --r, --at and --limit.
std::vector<Option> controllerOptions();

/// The design that those options ask for. What they don't name comes from lqrRequestOf(). Prints its notices.
LqrDesign designFrom(const Arguments& arguments, const Setup& setup);

/// Whether --q or --r is given.
bool closesLoop(const Arguments& arguments);

/// What reads --at. Where charts do, it is a set point only beside --q or --r.
enum class PointReaders { Controller, ControllerAndCharts };

/// Closes the loop when --q or --r is given, and changes a saved controller by --at or --limit. Throws
/// InputError for those two when there is no controller.
void applyControllerOptions(const Arguments& arguments, Setup& setup, PointReaders readers);

} // namespace oscilla::app
