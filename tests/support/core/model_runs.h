#pragma once

#include "core/simulation/setup.h"

#include <map>

namespace oscilla::test {

Setup setupOfText(const std::string& text, const std::string& name = "model.toml");
/// The message with which the text is refused; empty if it reads.
std::string faultOfText(const std::string& text, const std::string& name = "model.toml");

/// The last row of a run by its columns' names. The default method is as good as exact.
std::map<std::string, double> lastRowOf(Setup setup, double until,
                                        const std::string& method = "dop853:rtol=1e-12:atol=1e-14");

} // namespace oscilla::test
