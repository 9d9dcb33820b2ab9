#pragma once

#include "core/model/formula_section.h"
#include "core/model/model.h"

// A part that would be too long to read is replaced by a note that says so.
namespace oscilla {

/// f(x) and the columns of g(x) for a control-affine model with actuators, and otherwise the whole of f.
std::vector<FormulaSection> vectorFieldSections(const Model& model, bool controlAffine);

/// A, B, C and D in the model's own symbols, at any point.
std::vector<FormulaSection> jacobianSections(const Model& model);

} // namespace oscilla
