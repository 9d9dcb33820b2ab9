#pragma once

#include "app/arguments.h"
#include "app/controller_options.h"
#include "core/simulation/command.h"

namespace oscilla::app {

/// --integrator, --dt, --until, --set and the other options of every subcommand that takes a MODEL.
std::vector<Option> commonOptions();

/// MODEL, the first operand, with the common options applied.
Experiment experimentFrom(const Arguments& arguments, PointReaders readers = PointReaders::Controller);

/// The setup of that experiment after all its edits, for subcommands that analyse and do not replay.
Setup setupFrom(const Arguments& arguments);

/// The same without --q, --r, --at and --limit, for subcommands that read those themselves.
Setup setupBeforeDesign(const Arguments& arguments);

} // namespace oscilla::app
