#pragma once

#include "app/subcommands.h"

namespace oscilla::app {

/// A subcommand's own options, then the common ones that it takes and does not declare itself.
std::vector<Option> optionsOf(const Subcommand& subcommand);

std::string usageLine(const Subcommand& subcommand);
std::string helpText(const Subcommand& subcommand);
std::string generalHelp();

} // namespace oscilla::app
