#pragma once

#include "core/base/progress.h"

#include <string_view>
#include <thread>

namespace oscilla::app {

/// Writes to standard output. Throws InputError when that fails.
void print(std::string_view text);

/// A line on standard error that does not change the exit status. Fields are shown as flags.
void warn(std::string_view text);

/// While this lives, work that takes a while shows on standard error, if that is a terminal: the percentage
/// that consoleProgress() is told, or else the seconds so far.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

private:
    std::jthread ticker_;
};

Progress consoleProgress();

/// Makes fonts and painting available, with no display. Call it before drawing anything.
void startGraphics();

/// The Qt application, on the user's display. main() stops it.
void startApplication();
void stopApplication();

} // namespace oscilla::app
