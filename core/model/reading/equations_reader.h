#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

/// Notes the rate of each state that [equations] lists. A key x'' brings the state x_dot with it.
void declareEquations(const TomlValue& table, ModelBuilder& builder);

/// Reads [energy], once every rate is known, and finds its rate of work.
Energy readEnergy(const TomlValue& table, ModelBuilder& builder);

/// Adds to the model's pairs each free state whose rate is another free state.
void findPairs(Model& model);

} // namespace oscilla
