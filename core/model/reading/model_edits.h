#pragma once

#include "core/base/toml_tree.h"
#include "core/model/model.h"
#include "core/model/reading/toml_splice.h"

#include <set>

// What the mouse editors of networks and rigs both do to a model's text.
namespace oscilla {

using NameSet = std::set<std::string>;

/// The names in the expressions of a value and of all below it. In a rig, the names of parts are not such.
NameSet namesUsedIn(const TomlValue& value, bool isInRig = false);

/// The first number from `from` on that makes, with each of the stems, a name that the text does not hold.
std::string freeNumber(const std::string& text, std::initializer_list<std::string> stems,
                       std::size_t from = 1, NameSet taken = {});
/// The same for a model's text, and the states that its form brings.
std::string freeNumber(const Model& model, std::initializer_list<std::string> stems, std::size_t from);

/// Removes the entries of a table that bear one of the names or use one.
std::string withoutMentions(std::string text, const TomlValue* table, KeyPath path, const NameSet& names);

/// The same for [states], [outputs], [operating_point] and the presets.
std::string withoutLinesOn(std::string text, const NameSet& names);

/// Removes the parameters that the model's text used and `text` no longer does.
std::string withoutOrphans(const Model& model, std::string text);

} // namespace oscilla
