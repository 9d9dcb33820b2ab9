#pragma once

#include "core/simulation/setup.h"

namespace oscilla {

/// The common options that turn the model's default setup into this one, a word each. The controller is
/// not among them.
std::vector<std::string> optionsFor(const Setup& setup);

/// The options that design this controller again.
std::vector<std::string> optionsFor(const Controller& controller, const Model& model);

/// "oscilla" and the words, each quoted for a POSIX shell.
std::string shellCommand(const std::vector<std::string>& words);

} // namespace oscilla
