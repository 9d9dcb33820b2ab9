#pragma once

#include "core/expr/formula_text.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// The pieces of a script that depend on the model.
struct ScriptParts {
    std::string heading;   ///< The rest of the first comment.
    std::string constants; ///< Statements: the parameters, `initial`, the times and the controller.
    std::string jumps;     ///< A list of times.
    std::string rates;     ///< The body of rates(t, state).
    std::string row;       ///< The body of row(t, state).
    std::string columns;   ///< A list of names, as is `plotted`.
    std::string plotted;
};

ScriptParts scriptParts(const Setup& setup, Dialect dialect);

} // namespace oscilla
