#pragma once

#include "core/simulation/command.h"
#include "ui/options/arguments.h"

// A setup as the options of every command that takes a MODEL, and back again.
namespace oscilla::ui {

/// --integrator, --dt, --until, --set and the rest, and then controllerOptions().
std::vector<Option> commonOptions();
/// --starts and --twins, for the window and the commands that show a run.
std::vector<Option> startOptions();
std::vector<Option> withStartOptions(std::vector<Option> own);

/// MODEL, the first operand, with all but the controller's options applied. They replace what an experiment
/// starts with; its edits still follow.
Experiment experimentBeforeDesign(const Arguments& arguments);
/// The setup of that experiment after all its edits, for subcommands that analyse and do not replay.
Setup setupBeforeDesign(const Arguments& arguments);

/// The options that turn the model's default setup into this one, but for its controller and its further
/// starts.
Arguments optionsFor(const Setup& setup);
Arguments startOptionsFor(const Setup& setup);

} // namespace oscilla::ui
