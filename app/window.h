#pragma once

#include "app/subcommands.h"

namespace oscilla::app {

/// Shows the window until it is closed.
void runWindow(const Arguments& arguments);

} // namespace oscilla::app
