#pragma once

#include "core/base/toml_tree.h"

// XPPAUT's .ode files, which are read by way of a translation into a model file.
namespace oscilla {

bool isOdeFile(const std::string& fileName);

struct OdeTranslation {
    std::string text;
    std::vector<int> origins;         ///< For each of its lines, the line of the .ode file.
    std::vector<std::string> notices; ///< Sentences on what was passed over or works differently.
};

/// Throws InputError, with name and line, for what is no ordinary differential equation or can't be read.
OdeTranslation translateOde(std::string_view text, const std::string& fileName);

/// The translation as a tree, whose places are lines of the .ode file.
TomlValue parseOde(std::string_view text, const std::string& fileName, std::vector<std::string>& notices);

} // namespace oscilla
