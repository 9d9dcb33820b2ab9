#pragma once

#include "core/io/script/script_code.h"
#include "core/io/script/script_templates.h"
#include "core/simulation/setup.h"

namespace oscilla {

/// The fields for the values that a script's caller can change, and for the names by which it does so.
void addScriptSettings(const Setup& setup, const ScriptCode& code, ScriptFields& fields);

} // namespace oscilla
