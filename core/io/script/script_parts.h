#pragma once

#include "core/io/script/script_templates.h"
#include "core/io/script_export.h"

namespace oscilla {

/// The fields of the language's template that depend on the setup.
ScriptFields scriptParts(const Setup& setup, ScriptLanguage language);

} // namespace oscilla
