#pragma once

#include "ui/options/arguments.h"

#include <functional>

namespace oscilla::app {

using ui::Arguments;
using ui::Option;

struct Subcommand {
    std::string name;
    std::vector<std::string> operands; ///< Such as {"MODEL", "DATA"}. Their number is checked.
    std::string summary;
    std::vector<Option> options; ///< One whose first operand is MODEL takes the common options too.
    std::vector<std::string> examples;
    /// Throws InputError for exit status 2, and MathError for 3.
    std::function<void(const Arguments&)> run;
};

std::vector<Subcommand> subcommands();

// One file each, in app/commands.
Subcommand listCommand();
Subcommand runCommand();
Subcommand plotCommand();
Subcommand animateCommand();
Subcommand compareCommand();
Subcommand deriveCommand();
Subcommand analyzeCommand();
Subcommand bodeCommand();
Subcommand lqrCommand();
Subcommand controlCommand();
Subcommand sweepCommand();
Subcommand continueCommand();
Subcommand fitCommand();
Subcommand scriptCommand();
Subcommand convertCommand();

} // namespace oscilla::app
