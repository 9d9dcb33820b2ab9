#pragma once

#include <map>
#include <string>
#include <string_view>

namespace oscilla {

/// The part of a script that is the same for every model.
struct ScriptTemplate {
    std::string_view text;     ///< With a @field@ for each part that is not.
    std::string_view reserved; ///< The names that a model's quantity can't have there, each between spaces.
};

extern const ScriptTemplate pythonTemplate;
extern const ScriptTemplate matlabTemplate;

using ScriptFields = std::map<std::string_view, std::string>;

} // namespace oscilla
