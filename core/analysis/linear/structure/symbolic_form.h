#pragma once

#include "core/model/sheet/formula_section.h"
#include "core/simulation/setup.h"

// A part that would be too long to read is replaced by a note that says so.
namespace oscilla {

/// f(x) and the columns of g(x) for a control-affine model with actuators, and otherwise the whole of f.
std::vector<FormulaSection> vectorFieldSections(const Model& model, bool controlAffine);

/// A, B, C and D in the model's own symbols. What is 0 at the point is put in, and the rest stay symbols.
std::vector<FormulaSection> jacobianSections(const Model& model, const OperatingPoint& point);

} // namespace oscilla
