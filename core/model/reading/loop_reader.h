#pragma once

#include "core/base/toml_tree.h"
#include "core/model/model.h"

namespace oscilla {

/// The settings in a table of a preset or an experiment. Each is a text, a number or a list of those, and
/// has the name of its option, with _ for -.
std::vector<LoopWord> loopWordsIn(const TomlValue& table);

} // namespace oscilla
