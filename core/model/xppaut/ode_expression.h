#pragma once

#include "core/model/xppaut/ode_names.h"

namespace oscilla {

/// What an expression of an .ode file is translated with.
struct OdeContext {
    const OdeNames& names;
    Place place;
    std::string startTime{};      ///< What XPPAUT's t is at our 0; empty for 0.
    std::string index{};          ///< The name that the j of an array has; empty outside one.
    std::optional<long> member{}; ///< Or its value.
    /// Text that stands for some names, which are in lower case: arguments, and values just assigned.
    std::map<std::string, std::string> locals{};
    std::vector<const OdeNames::Declared*> used{}; ///< Gains the declared names that are met.
};

/// The same arithmetic in Oscilla's language, with the brackets that its other precedences need.
std::string translateOdeExpression(std::string_view text, OdeContext& context);

/// A translated expression as a TOML value. A number stands bare, and anything else in quotes.
std::string odeValueText(const std::string& text);

} // namespace oscilla
