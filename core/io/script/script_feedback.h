#pragma once

#include "core/io/script/script_code.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// Plain state feedback, which a script keeps as a matrix that its reader can change.
struct ScriptFeedback {
    std::string constants; ///< The statements of the gain, the set point and the limits.
    std::string name;      ///< Of the vector of commands.
    std::string law;       ///< The code that gives it.
};

ScriptFeedback scriptFeedback(const Controller& controller, ScriptCode& code);

} // namespace oscilla
