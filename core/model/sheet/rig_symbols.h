#pragma once

#include "core/model/model.h"
#include "core/model/sheet/formula_section.h"

namespace oscilla {

/// Writes a rig's forces and distances with a textbook's letters, such as lambda2 for bar2_force. Returns the
/// section that explains the letters, which has no lines if none was needed.
FormulaSection shortenRigSymbols(const Model& model, std::span<FormulaSection> sections);

} // namespace oscilla
