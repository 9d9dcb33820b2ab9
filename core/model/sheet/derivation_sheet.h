#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"
#include "core/model/sheet/formula_section.h"

namespace oscilla {

/// A model's mathematics for reading: its energies, its equations of motion, M and F, and the first-order
/// form, as far as its form has them. Of a large model only the first and last lines are shown.
std::vector<FormulaSection> derivationSheet(const Model& model, const Progress& progress = {});

} // namespace oscilla
