#pragma once

#include "core/analysis/control/margins.h"

// A closed loop in words, for the command line and the window alike.
namespace oscilla {

/// "LQR", "Pole placement", "Typed gain", "PID" or "Typed law".
std::string_view nameOf(Loop::Feedback feedback);

/// "stable", "marginal", "undecided", or "unstable, doubling every 2.1 s".
std::string stabilityText(const LinearLoop& loop);

/// "3 (9.54 dB) at 1.414 rad/s", or that there is none and why.
std::string gainMarginText(const Margins& margins, int digits);
std::string phaseMarginText(const Margins& margins, int digits);
std::string delayMarginText(const Margins& margins, const LinearLoop& loop, int digits);

/// What a reader of the poles and margins must know.
std::vector<std::string> loopCaveats(const Setup& setup, const LinearLoop& loop);

} // namespace oscilla
