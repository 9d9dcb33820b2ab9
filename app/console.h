#pragma once

#include "core/base/progress.h"

#include <string_view>

namespace oscilla::app {

/// Writes to standard output. Throws InputError when that fails.
void print(std::string_view text);

/// A line on standard error that does not change the exit status. Fields are shown as flags.
void warn(std::string_view text);

/// Shows a percentage on standard error, if that is a terminal and the work takes a while.
Progress consoleProgress();

/// Makes fonts and painting available, with no display. Call it before drawing anything.
void startGraphics();

/// The Qt application, on the user's display. main() stops it.
void startApplication();
void stopApplication();

} // namespace oscilla::app
