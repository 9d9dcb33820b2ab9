#pragma once

#include "core/model/xppaut/ode_expression.h"
#include "core/model/xppaut/ode_options.h"

namespace oscilla {

/// Text of the translation, and the line of the .ode file that it comes from.
using OdeLine = std::pair<std::string, int>;

/// What the `global` lines of an .ode file become.
struct OdeEventTables {
    std::vector<OdeLine> lines;
    std::set<const OdeEntry*> assignedParameters;
    std::map<std::string, std::string> starts; ///< What events at t = 0 assign, by names in lower case.
};

OdeEventTables translateOdeEvents(const OdeStatements& file, const OdeNames& names,
                                  const std::string& fileName, OdeOptions& options,
                                  std::vector<std::string>& notices);

} // namespace oscilla
