#pragma once

#include <string>
#include <vector>

// Changes to valid TOML text that leave all other lines, their order and their comments as they were.
namespace oscilla {

using KeyPath = std::vector<std::string>;

/// Adds `key = value` as the last entry of a table, which is made if need be. `value` is TOML text.
std::string withTomlEntry(std::string text, const KeyPath& table, const std::string& key,
                          const std::string& value);

/// The same, but an entry that is there has its value replaced.
std::string withTomlValue(std::string text, const KeyPath& table, const std::string& key,
                          const std::string& value);

/// Removes an entry, however it is written. A path that names nothing changes nothing.
std::string withoutTomlEntry(std::string text, const KeyPath& path);

} // namespace oscilla
