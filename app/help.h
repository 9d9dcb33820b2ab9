#pragma once

#include "app/subcommands.h"

namespace oscilla::app {

/// A subcommand's own options, then the common ones that it takes and does not declare itself.
std::vector<Option> optionsOf(const Subcommand& subcommand);

/// "-o, --output FILE"
std::string spellingOf(const Option& option);
std::string usageLine(const Subcommand& subcommand);
std::string helpText(const Subcommand& subcommand);
std::string generalHelp();

/// The manual page, in roff, from the same descriptions.
std::string manPage();

} // namespace oscilla::app
