#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

/// Notes the rate of each state that [equations] lists.
void declareEquations(const TomlValue& table, ModelBuilder& builder);

/// Reads [energy], once every rate is known, and finds its rate of work.
Energy readEnergy(const TomlValue& table, ModelBuilder& builder);

/// The expression with every input at 0. An energy is measured so, and what inputs do to it counts as work.
Expr withoutInputs(Model& model, Expr expr);

/// Adds to the model's pairs each free state whose rate is another free state.
void findPairs(Model& model);

} // namespace oscilla
