#pragma once

#include "app/arguments.h"
#include "core/simulation/command.h"

namespace oscilla::app {

/// --integrator, --dt, --until, --set and the other options of every subcommand that takes a MODEL.
std::vector<Option> commonOptions();

/// MODEL, the first operand, with the common options applied.
Experiment experimentFrom(const Arguments& arguments);

/// The setup of that experiment after all its edits, for subcommands that analyse and do not replay.
Setup setupFrom(const Arguments& arguments);

} // namespace oscilla::app
