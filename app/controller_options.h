#pragma once

#include "app/arguments.h"
#include "core/analysis/control/lqr.h"

namespace oscilla::app {

/// --q, --r, --at and --limit.
std::vector<Option> controllerOptions();

/// The design that those options ask for. What they don't name comes from lqrRequestOf(). Prints its notices.
LqrDesign designFrom(const Arguments& arguments, const Setup& setup);

/// Closes the loop when --q or --r is given.
void applyControllerOptions(const Arguments& arguments, Setup& setup);

} // namespace oscilla::app
